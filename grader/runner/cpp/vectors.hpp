// The vector operations that most submissions use, compiled once with optimisation and linked ahead
// of the student's own copies. With ASSAY_INSTANCE as `extern`, a submission skips compiling them.
// The same code runs either way, so step counts do not depend on the precompiled header.
// Whole classes would take three times as long to build, on a student's first check.

#ifdef _GLIBCXX_VECTOR
#define ASSAY_ANY_VECTOR(V)                                                                 \
    ASSAY_INSTANCE template V::vector(size_type, const allocator_type&);                    \
    ASSAY_INSTANCE template V::vector(size_type, const value_type&, const allocator_type&); \
    ASSAY_INSTANCE template V::vector(const V&);                                            \
    ASSAY_INSTANCE template V& V::operator=(const V&);                                      \
    ASSAY_INSTANCE template V::reference V::operator[](size_type);                          \
    ASSAY_INSTANCE template V::const_reference V::operator[](size_type) const;              \
    ASSAY_INSTANCE template V::reference V::at(size_type);                                  \
    ASSAY_INSTANCE template V::const_reference V::at(size_type) const;                      \
    ASSAY_INSTANCE template V::size_type V::size() const;                                   \
    ASSAY_INSTANCE template void V::assign(size_type, const value_type&);                   \
    ASSAY_INSTANCE template V::~vector()

// The standard leaves these two open for vector<bool>.
#define ASSAY_VECTOR(V)                                           \
    ASSAY_ANY_VECTOR(V);                                          \
    ASSAY_INSTANCE template void V::push_back(const value_type&); \
    ASSAY_INSTANCE template void V::pop_back()

ASSAY_ANY_VECTOR(std::vector<bool>);
ASSAY_ANY_VECTOR(std::vector<std::vector<bool>>);
ASSAY_VECTOR(std::vector<int>);
ASSAY_VECTOR(std::vector<long long>);
ASSAY_VECTOR(std::vector<std::vector<int>>);
ASSAY_VECTOR(std::vector<std::vector<long long>>);

#undef ASSAY_VECTOR
#undef ASSAY_ANY_VECTOR
#endif
