/* Every way of storing a case gives the same rows. */
#include "case.h"

#include "dataset/chunk.h"
#include "dataset/dataset.h"

static void assert_two_times(const char *settings) {
    pcrem_dataset *data = load_case(settings);
    assert_columns(data, "t x y z p T CH2(S) O2 U:0 U:1 U:2");
    assert_int_equal(pcrem_dataset_row_count(data), 2 * N_CELLS);
    assert_false(has_note(data, ""));
    for (int row = 0; row < 2 * N_CELLS; row++) {
        assert_near(value_at(data, "t", row), row < N_CELLS ? 0.5 : 1, 0);
        assert_near(value_at(data, "x", row), row % N_CELLS + 0.25, 1e-12);
        assert_near(value_at(data, "y", row), 0.5, 1e-12);
        assert_near(value_at(data, "z", row), 1, 1e-12);
    }
    assert_column(data, "T", "T", 0);
    assert_column(data, "CH2(S)", "CH2(S)", 0);
    assert_column(data, "U:2", "U", 2);
    pcrem_dataset_destroy(&data);
}

TEST(every_layout_and_encoding_reads_alike) {
    static const case_form encodings[] = {
        {0},
        {.gzipped = true, .foundation = true},
        {.binary = true},
        {.binary = true, .gzipped = true, .wide_labels = true},
        {.binary = true, .big_endian = true, .wide_labels = true},
        {.binary = true, .big_endian = true, .narrow_scalars = true},
        {.binary = true, .foundation = true},
        {.binary = true, .foundation = true, .wide_labels = true, .narrow_scalars = true},
        {.binary = true, .foundation = true, .wide_labels = true, .gzipped = true}};
    for (int64_t i = 0; i < PCR_COUNT(encodings); i++)
        for (case_form form = encodings[i]; form.layout <= COLLATED_IN_RANGES; form.layout++) {
            put_case(form);
            assert_two_times(i % 2 ? "memory=0" : "");
        }
}

TEST(each_time_comes_from_the_layout_that_has_most_of_it) {
    const case_form whole = {}, processors = {.layout = PROCESSORS},
                    collated = {.layout = COLLATED};
    put_mesh(whole);
    put_mesh(processors);
    put_time(whole, 0.5);
    put_field(whole, 1, "T", "K");
    put_time(collated, 1); /* on the processors' mesh */
    assert_two_times("");
}

TEST(a_parallel_run_needs_no_whole_mesh_for_its_initial_conditions) {
    put_case((case_form){.layout = PROCESSORS});
    put_time((case_form){}, 0.5);
    put_field((case_form){}, 0.5, "alphat", "1 -1 -1 0 0 0 0");
    assert_two_times("");
}

TEST(without_addressing_the_processors_follow_one_another) {
    put_case((case_form){.layout = COLLATED});
    assert_int_equal(remove("case/processors3/constant/polyMesh/cellProcAddressing"), 0);
    pcrem_dataset *data = load_case("times=1");
    assert_near(value_at(data, "x", 0), 48.25, 1e-12);
    for (int row = 0; row < N_CELLS; row++)
        assert_near(value_at(data, "T", row), value_of("T", 1, (int)value_at(data, "x", row), 0),
                    0);
    pcrem_dataset_destroy(&data);
}

TEST(a_time_has_the_points_last_written) {
    for (case_form form = {}; form.layout <= COLLATED; form.layout++) {
        put_case(form);
        put_time(form, 2);
        put_points(form, "1", 100);
        pcrem_dataset *data = load_case("times=0.5,2");
        assert_near(value_at(data, "x", 7), 7.25, 1e-12);
        assert_near(value_at(data, "x", N_CELLS + 7), 107.25, 1e-12);
        pcrem_dataset_destroy(&data);
    }
}

/* A unit cube with a pyramid of height 2 on top, whose centroid is a quarter of the way up. */
TEST(a_mesh_may_change_its_cells) {
    put_case((case_form){});
    put_text("2/polyMesh/points",
             "9((0 0 0)(1 0 0)(1 1 0)(0 1 0)(0 0 1)(1 0 1)(1 1 1)(0 1 1)(.5 .5 3))");
    put_text("2/polyMesh/faces",
             "10(4(4 5 6 7) 4(0 3 2 1) 4(0 1 5 4) 4(1 2 6 5) 4(2 3 7 6) 4(3 0 4 7)"
             " 3(4 5 8) 3(5 6 8) 3(6 7 8) 3(7 4 8))");
    put_text("2/polyMesh/owner", "10(0 0 0 0 0 0 1 1 1 1)");
    put_text("2/polyMesh/neighbour", "1{1}");
    for (const char *const *name = (const char *[]){"2/T", "2/p", "2/O2", "2/CH2(S)", nullptr};
         *name; name++)
        put_entries(*name, "dimensions []; internalField nonuniform List<scalar> 2(0.25 0.75);");
    pcrem_dataset *data = load_case("times=1:");
    assert_int_equal(pcrem_dataset_row_count(data), N_CELLS + 2);
    assert_near(value_at(data, "z", N_CELLS), 0.5, 1e-14);
    assert_near(value_at(data, "z", N_CELLS + 1), 1.5, 1e-14);
    assert_near(value_at(data, "O2", N_CELLS + 1), 0.75, 0);
    pcrem_dataset_destroy(&data);
}

/* Labels 41 and 125 are the bytes ) and }. */
TEST(binary_labels_in_a_zone_file_are_passed_by_their_count) {
    const case_form form = {.binary = true};
    pcrem_buffer *text = nullptr;
    assert_ok(pcr_buffer_create(&text));
    print_header(text, form, "regIOobject");
    pcr_buffer_print(text, "hot\n{\n    type cellZone;\n    cellLabels List<label> ");
    print_list(text, form, 0, 3, (double[]){41, 125, 34});
    pcr_buffer_print(text, ";\n    temperature 900;\n}\n");
    put_case(form);
    put_file("constant/polyMesh/cellZones", text->data, text->size, false);
    pcr_release(text);
    put_entries("1/T", "#include \"<constant>/polyMesh/cellZones\"\n"
                       "dimensions [K]; internalField uniform $hot.temperature;");
    pcrem_dataset *data = load_case("times=1");
    assert_near(value_at(data, "T", 3), 900, 0);
    pcrem_dataset_destroy(&data);
}

TEST(a_marker_or_a_region_leads_to_the_fields) {
    put_case((case_form){});
    put_text("case.foam", "");
    pcrem_dataset *data = nullptr;
    assert_ok(pcrem_dataset_load("case/case.foam", nullptr, &data));
    assert_int_equal(chdir("case"), 0);
    assert_column(data, "T", "T", 0);
    assert_int_equal(chdir(".."), 0);
    pcrem_dataset_destroy(&data);

    assert_false(rename("case/1", "case/gas") || mkdir("case/1", 0777) ||
                 rename("case/gas", "case/1/gas"));
    assert_false(mkdir("case/constant/gas", 0777) ||
                 rename("case/constant/polyMesh", "case/constant/gas/polyMesh"));
    remove_tree("case/0.5");
    assert_fails(try_loading("", &data), PCREM_ERR_DATA, "the option region");
    data = load_case("region=gas");
    assert_column(data, "O2", "O2", 0);
    pcrem_dataset_destroy(&data);
}

TEST(more_files_than_descriptors_can_be_read_by_threads) {
    const case_form form = {.binary = true};
    put_mesh(form);
    for (int time = 1; time <= 400; time++) {
        put_field(form, time / 4.0, "T", "K");
        put_field((case_form){}, time / 4.0, "O2", nullptr);
    }
    struct rlimit old;
    assert_int_equal(getrlimit(RLIMIT_NOFILE, &old), 0);
    assert_int_equal(setrlimit(RLIMIT_NOFILE, &(struct rlimit){200, old.rlim_max}), 0);
    pcrem_dataset *data = load_case("memory=0"), *sample = nullptr;
    pcrem_options *options = test_options("threads=3");
    pcrem_table *summary = nullptr;
    assert_ok(pcrem_dataset_summary(data, options, &summary));
    assert_near(pcrem_table_number(summary, 5, 4), value_of("O2", 100, N_CELLS - 1, 0), 0);
    assert_ok(pcrem_dataset_sample(data, 500, 1, &sample));
    double t[500], x[500], temperature[500];
    assert_ok(pcrem_dataset_read(sample, "t", 0, 500, PCREM_FLOAT64, t, 1));
    assert_ok(pcrem_dataset_read(sample, "x", 0, 500, PCREM_FLOAT64, x, 1));
    assert_ok(pcrem_dataset_read(sample, "T", 0, 500, PCREM_FLOAT64, temperature, 1));
    for (int i = 0; i < 500; i++)
        assert_near(temperature[i], value_of("T", t[i], (int)x[i], 0), 0);
    assert_int_equal(setrlimit(RLIMIT_NOFILE, &old), 0);
    pcrem_table_destroy(&summary);
    pcrem_options_destroy(&options);
    pcrem_dataset_destroy(&sample);
    pcrem_dataset_destroy(&data);
}

TEST(only_the_times_and_fields_that_are_wanted_are_decoded) {
    put_case((case_form){.layout = PROCESSORS});
    put_text("processor1/0.5/T", "damaged");
    put_text("processor1/constant/polyMesh/points", "damaged");
    pcrem_dataset *data = load_case("");
    assert_column(data, "O2", "O2", 0);
    assert_near(value_at(data, "T", N_CELLS), value_of("T", 1, 0, 0), 0);
    assert_fails(pcrem_dataset_read(data, "T", 0, 1, PCREM_FLOAT64, &(double){}, 1),
                 PCREM_ERR_FORMAT, "processor1/0.5/T");
    pcrem_dataset_destroy(&data);
}

enum { MANY_CELLS = PCR_RUN_ROWS + 1500 };

/* Value j of the field is j, counting on from one time to the next. */
static void put_long_field(case_form form, int time, const char *name, int n_components) {
    static double values[3 * MANY_CELLS];
    for (int j = 0; j < n_components * MANY_CELLS; j++)
        values[j] = (time - 1) * n_components * MANY_CELLS + j;
    pcrem_buffer *text = nullptr;
    assert_ok(pcr_buffer_create(&text));
    print_header(text, form, n_components > 1 ? "volVectorField" : "volScalarField");
    pcr_buffer_print(text, "dimensions [0 0 0 1 0 0 0]; internalField nonuniform List<%s> ",
                     n_components > 1 ? "vector" : "scalar");
    print_list(text, form, n_components, MANY_CELLS, values);
    pcr_buffer_print(text, "; boundaryField {}\n");
    char path[16];
    pcr_format(path, sizeof path, "%d/%s", time, name);
    put_file(path, text->data, text->size, form.gzipped);
    pcr_release(text);
}

static void assert_long_runs(const char *settings) {
    enum { FIRST = 7, COUNT = 2 * MANY_CELLS - FIRST };
    static double values[3 * COUNT];
    pcrem_dataset *data = load_case(settings), *fields = nullptr;
    assert_ok(pcrem_dataset_select(data, 2, (const char *[]){"T", "U:2"}, &fields));
    assert_ok(pcr_dataset_read(fields, 3, (int64_t[]){0, 1, 0}, FIRST, COUNT, values, COUNT));
    for (int i = 0; i < COUNT; i++)
        assert_true(values[i] == FIRST + i && values[COUNT + i] == 3 * (FIRST + i) + 2 &&
                    values[2 * COUNT + i] == FIRST + i);
    pcrem_table *summary = nullptr;
    assert_ok(pcrem_dataset_summary(fields, nullptr, &summary));
    assert_near(pcrem_table_number(summary, 0, 3), MANY_CELLS - 0.5, 1e-8);
    assert_near(pcrem_table_number(summary, 1, 4), 6 * MANY_CELLS - 1, 0);
    pcrem_table_destroy(&summary);
    pcrem_dataset_destroy(&fields);
    pcrem_dataset_destroy(&data);
}

TEST(long_runs_of_rows_cross_from_time_to_time) {
    char owner[64];
    pcr_format(owner, sizeof owner, "FoamFile { note \"nCells:%d\"; } %d{0}", MANY_CELLS,
               3 * MANY_CELLS);
    put_text("constant/polyMesh/owner", owner);
    put_text("constant/polyMesh/neighbour", "FoamFile {} 0()");
    const case_form forms[] = {{.binary = true, .narrow_scalars = true, .big_endian = true},
                               {.binary = true, .gzipped = true}};
    for (int time = 1; time <= 2; time++) {
        put_long_field(forms[time - 1], time, "T", 1);
        put_long_field(forms[time - 1], time, "U", 3);
    }
    assert_long_runs("");
    assert_long_runs("memory=0");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        case_test(every_layout_and_encoding_reads_alike),
        case_test(each_time_comes_from_the_layout_that_has_most_of_it),
        case_test(a_parallel_run_needs_no_whole_mesh_for_its_initial_conditions),
        case_test(without_addressing_the_processors_follow_one_another),
        case_test(a_time_has_the_points_last_written),
        case_test(a_mesh_may_change_its_cells),
        case_test(binary_labels_in_a_zone_file_are_passed_by_their_count),
        case_test(a_marker_or_a_region_leads_to_the_fields),
        case_test(long_runs_of_rows_cross_from_time_to_time),
        case_test(more_files_than_descriptors_can_be_read_by_threads),
        case_test(only_the_times_and_fields_that_are_wanted_are_decoded),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
