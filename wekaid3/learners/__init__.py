"""The protocol, and a file for each learner, in Weka's groups."""

from wekaid3.options.catalogue import Catalogue

LEARNERS = Catalogue(
    "learner",
    __name__,
    {
        "Id3": "trees.id3",
        "J48": "trees.j48",
        "DecisionStump": "trees.stump",
        "REPTree": "trees.reptree",
        "RandomTree": "trees.random_tree",
        "RandomForest": "trees.random_forest",
        "Bagging": "meta.bagging",
        "ZeroR": "rules.zeror",
        "OneR": "rules.oner",
        "NaiveBayes": "bayes.naive_bayes",
        "IBk": "lazy.ibk",
        "Logistic": "functions.logistic",
        "VotedPerceptron": "functions.perceptron",
        "AdaBoostM1": "meta.adaboost",
        "FilteredClassifier": "meta.filtered",
        "AttributeSelectedClassifier": "meta.attribute_selected",
        "CostSensitiveClassifier": "meta.cost_sensitive",
    },
    lacking="""ADTree Apriori BayesNet BFTree ClassificationViaRegression CVParameterSelection
    DecisionTable EM FPGrowth GaussianProcesses HoeffdingTree IB1 J48graft JRip KStar LADTree
    LibLINEAR LibSVM LinearRegression LMT LogitBoost LWL M5P M5Rules MetaCost MultiClassClassifier
    MultilayerPerceptron NaiveBayesMultinomial NaiveBayesSimple NaiveBayesUpdateable NBTree PART
    Prism RandomCommittee RandomSubSpace RBFNetwork Ridor SGD SimpleCart SimpleKMeans
    SimpleLinearRegression SimpleLogistic SMO SMOreg Stacking Vote Winnow""",
)
