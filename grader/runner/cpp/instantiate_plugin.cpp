// A plugin for g++ that does what Clang's -fpch-instantiate-templates does. Without it, every file
// of checks repeats the instantiations that their precompiled header left pending.
//
// It declares the little that it needs, as g++'s plugin headers are seldom installed. Where it does
// not load, the header is built without it.

union tree_node;  // NOLINT(bugprone-forward-declaration-namespace)
const char* cxx_printable_name(tree_node* declaration, int verbosity);
void instantiate_pending_templates(int retries);

extern "C" {

int plugin_is_GPL_compatible;
int get_named_event_id(const char* name, int mayInsert);
void register_callback(const char* plugin, int event, void (*callback)(void*, void*), void* data);

static void afterDeclaration(void* declaration, void* /*data*/) {
    const char* name = cxx_printable_name(static_cast<tree_node*>(declaration), 0);
    if (__builtin_strcmp(name, "__assay_end_of_header") == 0) instantiate_pending_templates(0);
}

// The plugin's name is the first member of what g++ passes.
int plugin_init(const char* const* name, void* /*version*/) {
    register_callback(*name, get_named_event_id("PLUGIN_FINISH_DECL", 0), afterDeclaration,
                      nullptr);
    return 0;
}
}
