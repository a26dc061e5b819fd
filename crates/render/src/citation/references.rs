//! The works that a methods paragraph can cite.

/// Each work's in-text citation and full reference.
const REFERENCES: [(&str, &str); 14] = [
    (
        "Burnham & Overton 1979",
        "Burnham, K. P. & Overton, W. S. (1979). Robust estimation of population size when capture probabilities vary among animals. Ecology 60, 927–936.",
    ),
    (
        "Chao 1984",
        "Chao, A. (1984). Nonparametric estimation of the number of classes in a population. Scandinavian Journal of Statistics 11, 265–270.",
    ),
    (
        "Chao 1987",
        "Chao, A. (1987). Estimating the population size for capture–recapture data with unequal catchability. Biometrics 43, 783–791.",
    ),
    (
        "Chao & Jost 2012",
        "Chao, A. & Jost, L. (2012). Coverage-based rarefaction and extrapolation: standardizing samples by completeness rather than size. Ecology 93, 2533–2547.",
    ),
    (
        "Chao & Lee 1992",
        "Chao, A. & Lee, S.-M. (1992). Estimating the number of classes via sample coverage. Journal of the American Statistical Association 87, 210–217.",
    ),
    (
        "Chao et al. 2014",
        "Chao, A., Gotelli, N. J., Hsieh, T. C., Sander, E. L., Ma, K. H., Colwell, R. K. & Ellison, A. M. (2014). Rarefaction and extrapolation with Hill numbers: a framework for sampling and estimation in species diversity studies. Ecological Monographs 84, 45–67.",
    ),
    (
        "Chiu et al. 2014",
        "Chiu, C.-H., Wang, Y.-T., Walther, B. A. & Chao, A. (2014). An improved nonparametric lower bound of species richness via a modified Good–Turing frequency formula. Biometrics 70, 671–682.",
    ),
    (
        "Efron & Thisted 1976",
        "Efron, B. & Thisted, R. (1976). Estimating the number of unseen species: how many words did Shakespeare know? Biometrika 63, 435–447.",
    ),
    (
        "Fisher et al. 1943",
        "Fisher, R. A., Corbet, A. S. & Williams, C. B. (1943). The relation between the number of species and the number of individuals in a random sample of an animal population. Journal of Animal Ecology 12, 42–58.",
    ),
    (
        "Good & Toulmin 1956",
        "Good, I. J. & Toulmin, G. H. (1956). The number of new species, and the increase in population coverage, when a sample is increased. Biometrika 43, 45–63.",
    ),
    (
        "Lee & Chao 1994",
        "Lee, S.-M. & Chao, A. (1994). Estimating population size via sample coverage for closed capture–recapture models. Biometrics 50, 88–97.",
    ),
    (
        "Orlitsky et al. 2016",
        "Orlitsky, A., Suresh, A. T. & Wu, Y. (2016). Optimal prediction of the number of unseen species. Proceedings of the National Academy of Sciences 113, 13283–13288.",
    ),
    (
        "Thisted & Efron 1987",
        "Thisted, R. & Efron, B. (1987). Did Shakespeare write a newly-discovered poem? Biometrika 74, 445–455.",
    ),
    (
        "Zou & Donner 2008",
        "Zou, G. Y. & Donner, A. (2008). Construction of confidence limits about effect measures: a general approach. Statistics in Medicine 27, 1693–1702.",
    ),
];

/// Lists the full reference of each work that `text` cites.
pub fn list_cited_references(text: &str) -> Vec<&'static str> {
    REFERENCES
        .iter()
        .filter(|(citation, _)| text.contains(citation))
        .map(|&(_, reference)| reference)
        .collect()
}
