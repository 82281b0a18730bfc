"""The protocol, and a file for each filter."""

from wekaid3.options.catalogue import Catalogue

FILTERS = Catalogue(
    "filter",
    __name__,
    {
        "SupervisedDiscretize": "supervised_discretize",
        "Discretize": "discretize",
        "ReplaceMissingValues": "replace_missing",
        "Remove": "remove",
        "RemoveType": "remove_type",
        "NumericToNominal": "numeric_to_nominal",
        "StringToNominal": "string_to_nominal",
        "NominalToBinary": "nominal_to_binary",
        "SupervisedNominalToBinary": "supervised_nominal_to_binary",
        "Normalize": "normalize",
        "Standardize": "standardize",
        "Randomize": "randomize",
        "RemovePercentage": "remove_percentage",
        "RemoveWithValues": "remove_with_values",
        "Resample": "resample",
        "SupervisedResample": "supervised_resample",
        "StratifiedRemoveFolds": "stratified_remove_folds",
        "SpreadSubsample": "spread_subsample",
        "ClassBalancer": "class_balancer",
        "AttributeSelection": "attribute_selection",
        "AllFilter": "all_filter",
        "MultiFilter": "multi_filter",
    },
    lacking="""Add AddExpression AddID AddNoise Center ClassAssigner
    InterquartileRange MathExpression MergeTwoValues NominalToString NumericCleaner NumericToBinary
    PKIDiscretize PrincipalComponents RemoveDuplicates RemoveFolds RemoveRange RemoveUseless
    Reorder SMOTE StringToWordVector SubsetByExpression""",
)
