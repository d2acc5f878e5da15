/* Loading and viewing data survives the failure of any one allocation. */
#include "../foam/case.h"
#include "failing.h"

static pcrem_status load_and_summarize(const char *path, const pcrem_options *options) {
    pcrem_dataset *data = nullptr;
    pcrem_table *summary = nullptr, *notes = nullptr;
    pcrem_status status = pcrem_dataset_load(path, options, &data);
    if (status == PCREM_OK)
        status = pcrem_dataset_summary(data, nullptr, &summary);
    if (status == PCREM_OK)
        status = pcrem_dataset_notes(data, &notes);
    RELEASE(data, summary, notes);
    return status;
}

static void fail_loading(const char *path, const char *settings) {
    pcrem_options *options = test_options(settings);
    FAIL_EACH(load_and_summarize(path, options));
    pcr_release(options);
}

TEST(exported_tables_survive_each_failure) {
    write_text("moles.csv", "Temperature;X_O2;X_N2;note\n[C];[-];[-];\n25,5;0,21;0,79;air\n");
    fail_loading("moles.csv", "pressure=1e5 encoding=windows-1252");
    write_text("density.csv", "T,D,Y_O2,Y_N2,u\n300,1.2,0.23,0.77,1\n");
    fail_loading("density.csv", "rename=u=U memory=0");
    write_text("zones.dat", "VARIABLES = \"T\" \"O2\"\nZONE I=2, F=POINT\n300 0.2\n400 0.1\n"
                            "ZONE I=2, F=BLOCK\n500 600\n0.05 0\n");
    fail_loading("zones.dat", "");
}

TEST(matrices_survive_each_failure) {
    struct {
        char header[128];
        double values[4];
    } npy = {"\x93NUMPY\1\0\x76\0{'descr': '=f8', 'fortran_order': False, 'shape': (2, 2)}",
             {300, 0.2, 400, 0.1}};
    char *padding = npy.header + 10 + strlen(npy.header + 10);
    memset(padding, ' ', (size_t)(npy.header + 127 - padding));
    npy.header[127] = '\n';
    *strchr(npy.header + 10, '=') = __BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__ ? '<' : '>';
    write_bytes("flame.npy", &npy, sizeof npy);
    fail_loading("flame.npy", "names=T,O2 memory=0");
    write_text("flame-names.csv", "T\nO2\n");
    write_bytes("flame-sources.npy", &npy, sizeof npy);
    fail_loading("flame.npy", "");
}

TEST(many_files_survive_each_failure) {
    write_text("a1.csv", "x,T\n0,300\n1,400\n");
    write_text("a2.csv", "T,x\n500,2\n");
    write_text("b.csv", "x,O2\n0,0.2\n1,0.1\n");
    fail_loading("a*.csv", "");
    pcrem_dataset *beside = nullptr;
    FAIL_EACH(pcrem_dataset_load_many(2, (const char *[]){"a1.csv", "b.csv"}, nullptr, &beside));
    FAIL_EACH(pcrem_dataset_save(beside, "both.npz"));
    fail_loading("both.npz", "memory=0");
    pcr_release(beside);
}

TEST(views_survive_each_failure) {
    pcrem_dataset *flame = test_flame(60, 1), *hot = nullptr, *some = nullptr, *held = nullptr;
    FAIL_EACH(pcrem_dataset_filter(flame, "T", 400, INFINITY, &hot));
    FAIL_EACH(pcrem_dataset_sample(hot, 20, 1, &some));
    FAIL_EACH(pcrem_dataset_split(flame, nullptr, PCREM_ROWS_HELD_OUT, &held));
    RELEASE(flame, hot, some, held);
}

TEST(a_callers_columns_survive_each_failure) {
    const double values[] = {25, 50};
    pcrem_dataset *data = nullptr, *view = nullptr;
    pcrem_table *table = nullptr;
    assert_ok(pcrem_dataset_create(&data));
    assert_ok(
        pcrem_dataset_borrow(data, "Temp [C]", 2, PCREM_FLOAT64, values, 1, nullptr, nullptr));
    FAIL_EACH(pcrem_dataset_interpret(data, nullptr, &view));
    FAIL_EACH(pcrem_table_create(1, 2, (const char *[]){"a", "b"}, values,
                                 (const char *[]){"text", nullptr}, &table));
    RELEASE(data, view, table);
}

TEST(cases_survive_each_failure) {
    put_case((case_form){.layout = PROCESSORS, .binary = true, .gzipped = true});
    fail_loading("case", "times=1");
    remove_tree("case");
}

TEST(a_topology_survives_each_failure) {
    pcrem_topology *topology = nullptr;
    write_text("steps.txt", "species JetA = C11H22\nJetA -> 5.5 C2H4\n2 H + M -> H2 + M\n");
    FAIL_EACH(pcrem_topology_load("steps.txt", &topology));
    pcr_release(topology);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        leakless_test(exported_tables_survive_each_failure),
        leakless_test(matrices_survive_each_failure),
        leakless_test(many_files_survive_each_failure),
        leakless_test(views_survive_each_failure),
        leakless_test(a_callers_columns_survive_each_failure),
        leakless_test(cases_survive_each_failure),
        leakless_test(a_topology_survives_each_failure),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
