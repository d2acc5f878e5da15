/* Loaded ahead of libpcrem, this shortens every training, so that the manual's examples run as they
 * are written, in any language, within a second or two. */
#include <pcrem/pcrem.h>

#include <dlfcn.h>
#include <stddef.h>

pcrem_status pcrem_options_create(pcrem_options **options) {
    static const char *const settings[][2] = {
        {"steps", "30"},          {"stability_runs", "0"}, {"sensitivity_rows", "200"},
        {"manifold_rows", "300"}, {"states", "2000"},      {"lm_steps", "30"}};
    pcrem_status (*create)(pcrem_options **);
    *(void **)&create = dlsym(RTLD_NEXT, "pcrem_options_create");
    pcrem_status status = create(options);
    for (size_t i = 0; status == PCREM_OK && i < sizeof settings / sizeof *settings; i++)
        status = pcrem_options_set(*options, settings[i][0], settings[i][1]);
    return status;
}
