"""The protocol, and a file for each filter."""

from wekaid3.options.catalogue import Catalogue

FILTERS = Catalogue(
    "filter",
    __name__,
    {
        "SupervisedDiscretize": "supervised_discretize",
        "Discretize": "discretize",
        "ReplaceMissingValues": "replace_missing",
        "RemoveType": "remove_type",
        "AllFilter": "all_filter",
        "MultiFilter": "multi_filter",
    },
    lacking="""Add AddExpression AddID AddNoise AttributeSelection Center ClassAssigner
    InterquartileRange MathExpression MergeTwoValues NominalToString NumericCleaner NumericToBinary
    PKIDiscretize PrincipalComponents RemoveDuplicates RemoveFolds RemoveRange RemoveUseless
    Reorder SMOTE StringToWordVector SubsetByExpression""",
)
