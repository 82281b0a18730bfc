"""What any program needs: errors, limits, files, arrays and cores."""
