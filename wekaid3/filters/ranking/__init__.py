"""Ranking attributes by what each tells about the class."""

from wekaid3.options.catalogue import Catalogue

EVALUATORS = Catalogue(
    "evaluator",
    __name__,
    {"InfoGainAttributeEval": "evaluators", "GainRatioAttributeEval": "evaluators"},
    lacking="""CfsSubsetEval ChiSquaredAttributeEval ClassifierAttributeEval ClassifierSubsetEval
    CorrelationAttributeEval OneRAttributeEval PrincipalComponents ReliefFAttributeEval
    SymmetricalUncertAttributeEval WrapperSubsetEval""",
)
SEARCHES = Catalogue(
    "search method", __name__, {"Ranker": "ranker"}, lacking="BestFirst GreedyStepwise"
)
