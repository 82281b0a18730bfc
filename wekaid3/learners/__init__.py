"""The protocol, and a file for each learner, in Weka's groups."""

from wekaid3.options.catalogue import Catalogue

LEARNERS = Catalogue(
    "learner",
    __name__,
    {
        "Id3": "trees.id3",
        "J48": "trees.j48",
        "ZeroR": "rules.zeror",
        "IBk": "lazy.ibk",
        "Logistic": "functions.logistic",
        "VotedPerceptron": "functions.perceptron",
        "FilteredClassifier": "meta.filtered",
    },
    lacking="""ADTree AdaBoostM1 Apriori AttributeSelectedClassifier Bagging BayesNet BFTree
    ClassificationViaRegression CostSensitiveClassifier CVParameterSelection DecisionStump
    DecisionTable EM FPGrowth GaussianProcesses HoeffdingTree IB1 J48graft JRip KStar LADTree
    LibLINEAR LibSVM LinearRegression LMT LogitBoost LWL M5P M5Rules MultiClassClassifier
    MultilayerPerceptron NaiveBayes NaiveBayesMultinomial NaiveBayesSimple NaiveBayesUpdateable
    NBTree OneR PART Prism RandomCommittee RandomForest RandomSubSpace RandomTree RBFNetwork REPTree
    Ridor SGD SimpleCart SimpleKMeans SimpleLinearRegression SimpleLogistic SMO SMOreg Stacking
    Vote Winnow""",
)
