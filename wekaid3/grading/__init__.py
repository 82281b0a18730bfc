"""Reading printed trees and reports, and judging them."""
