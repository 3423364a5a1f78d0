// The containers that most submissions use, compiled once with optimisation and linked ahead of
// the student's own copies. With ASSAY_INSTANCE as `extern`, a submission skips compiling them.
// The same code runs either way, so step counts do not depend on the precompiled header.

#ifdef _GLIBCXX_VECTOR
ASSAY_INSTANCE template class std::vector<int>;
ASSAY_INSTANCE template class std::vector<long long>;
ASSAY_INSTANCE template class std::vector<bool>;
ASSAY_INSTANCE template class std::vector<std::vector<int>>;
ASSAY_INSTANCE template class std::vector<std::vector<long long>>;
ASSAY_INSTANCE template class std::vector<std::vector<bool>>;
#endif

#if defined(_GLIBCXX_MAP) && defined(ASSAY_MAP_INSTANCES)
ASSAY_INSTANCE template class std::map<std::pair<int, int>, long long>;
ASSAY_INSTANCE template class std::map<std::tuple<int, int, int>, long long>;
#endif
