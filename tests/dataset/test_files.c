#include "columns.h"

#include "../io/scratch.h"
#include "../support/flame.h"
#include "core/numbers.h"
#include "core/random.h"
#include "dataset/handle.h"
#include "io/npz.h"

#include <float.h>

static pcrem_status load_text(const char *text, const char *settings, pcrem_dataset **data) {
    write_text("data.csv", text);
    pcrem_options *options = test_options(settings);
    const pcrem_status status = pcrem_dataset_load("data.csv", options, data);
    pcrem_options_destroy(&options);
    return status;
}

TEST(csv_as_people_save_it_reads_alike) {
    static const char *const files[] = {
        "T,H2\n300,0.5\n1250,-0.001\n",
        "\xef\xbb\xbf\"T\",\"H2\"\r\n\"300\",\"0.5\"\r\n1250,-1e-3",
        "T,H2\r300,0.5\r1250,-0.001\r",
        "\n T , H2 ,\n\n 300 ,\t.5,\n,,\n+1250,-1.0D-03,\n\n",
        "sep=;\nT;H2\n300;0,5\n1250;-1,0E-3\n",
        "T\tH2\t\n300\t0.5\t\n1250\t-0.001\t\n",
        "Flame A,\nPressure,101325\n,\nT,H2\n300,0.5\n1250,-0.001\n",
        "# a \"comment, here\nT,H2\n# K,-\n300,0.5\n# 1,2\n1250,-0.001\n",
        "# from, numpy\n# T,H2\n3.0e+02,5.0e-01\n1.25e+03,-1.0e-03\n",
        "T,H2\n300,0.5\nT,H2\n1250,-0.001\n",
        ",T,zone,H2,Notes\n,300,inlet,0.5,\n,1250,\"flame, tip\",-0.001,checked\n",
        "T,zone,H2\n300,\"two\nlines, \"\"quoted\"\"\",0.5\n1250,5\" pipe,-0.001\n",
        "Run 12 2024\n  T \t H2\n 300.0\t 5.0-001  \n 1250   -0.001\n",
        "% T [K]  H2 [-]\n300 0,5\n1250 -0,001\n",
        "# T,H2\n300 0.5\n1250 -0.001\n",
        "gas,species\nT,H2\nK,kg/kg\n300,0.5\nT,H2\nK,kg/kg\n1250,-0.001\n",
        "```csv\n\"T\n(K)\",H2\n300,0.5\n\"1,250.0\",\342\210\2220.001\n```\n",
        "T;H2\n300;0,5\n1.250,0;-0,001\n",
        "T;H2\n300;0,5\n1\302\240250;-0,001\n",
    };
    for (int64_t i = 0; i < PCR_COUNT(files); i++) {
        pcrem_dataset *data = nullptr;
        assert_ok(load_text(files[i], "", &data));
        assert_int_equal(pcrem_dataset_column_count(data), 2);
        assert_column(data, "T", 2, (double[]){300, 1250});
        assert_column(data, "H2", 2, (double[]){0.5, -0.001});
        pcrem_dataset_destroy(&data);
    }
}

TEST(faults_in_csv_name_the_line_and_column) {
    static const char *const cases[][2] = {
        {"T,H2\n1,2\n\n3\n", "line 4, column 'H2': no value"},
        {"T,H2\r\n1,2\r\n3,4,5\r\n", "line 3 has 3 cells, but the header in line 1 has 2"},
        {"T,H2,O2\n1,,3\n", "line 2, column 'H2': the cell is empty"},
        {"T,H2\n1,abc\n3,4\n", "line 2, column 'H2': 'abc' is not"},
        {"T,rho\n1,n/a\n3,4\n", "line 2, column 'rho': no number, though line 3"},
        {"T,H2\nn/a,n/a\n3,4\n", "the unit of the column 'T [n/a]' is not known"},
        {"T,H2\n1,2\n#N/A,4\n", "line 3, column 'T': '#N/A' is not"},
        {"T,H2\n1,2\n####,4\n", "line 3, column 'T': '####' is not"},
        {"T,H2\n1,nan\n", "line 2, column 'H2': 'nan' is NaN"},
        {"T,H2\n1,1e999\n", "line 2, column 'H2': '1e999' is NaN or infinite"},
        {"T;H2\n1,250;1\n", "'1,250' may have a decimal comma or a thousands separator"},
        {"T;H2\n1.250;0,5\n", "'1.250' may have a decimal point or a thousands separator"},
        {"T,H2,T\n1,2,3\n", "'T' is repeated"},
        {"\"T,H2\n1,2\n", "quote that is not closed"},
        {"T,\xb5\n1,2\n", "not UTF-8"},
        {"1,2\n3,4\n", "no header"},
        {"T,H2\n", "no row of numbers"},
        {"", "no row of numbers"},
    };
    for (int64_t i = 0; i < PCR_COUNT(cases); i++) {
        pcrem_dataset *data = nullptr;
        assert_int_not_equal(load_text(cases[i][0], "", &data), PCREM_OK);
        assert_null(data);
        const char *message = pcrem_last_error();
        check_that(strstr(message, "data.csv: ") && strstr(message, cases[i][1]), "'%s' lacks '%s'",
                   message, cases[i][1]);
    }
}

TEST(lines_are_counted_across_windows_and_limited) {
    enum { N_ROWS = 1800000, LONG_LINE = 9 << 20 };
    pcrem_buffer *text = nullptr;
    pcrem_dataset *data = nullptr;
    assert_ok(pcr_buffer_create(&text));
    pcr_buffer_print(text, "  T,H2\r\n"); /* so that a window ends between CR and LF */
    for (int i = 0; i < N_ROWS; i++)
        pcr_buffer_append(text, "1,2\r\n", 5);
    for (int i = 0; i < LONG_LINE; i++)
        pcr_buffer_append(text, "1", 1);
    for (int shift = 0; shift < 3; shift++)
        assert_fails(load_text(text->data + shift, "", &data), PCREM_ERR_FORMAT,
                     "line 1800002 is longer than the limit");
    pcr_release(text);
}

TEST(columns_are_renamed_all_at_once) {
    const char *text = ",Temp (K),x,y\n0,300,1,2\n";
    pcrem_dataset *data = nullptr;
    pcrem_options *options = test_options("");
    assert_ok(pcrem_options_set(options, "rename", "Temp (K) = T, x=y,y=x"));
    write_text("data.csv", text);
    assert_ok(pcrem_dataset_load("data.csv", options, &data));
    assert_column(data, "unnamed_1", 1, (double[]){0});
    assert_column(data, "T", 1, (double[]){300});
    assert_column(data, "x", 1, (double[]){2});
    pcrem_dataset_destroy(&data);
    pcrem_options_destroy(&options);
    assert_fails(load_text(text, "rename=x=y", &data), PCREM_ERR_DATA, "'y' is repeated");
    assert_fails(load_text(text, "rename=xx=z", &data), PCREM_ERR_DATA, "no column 'xx'");
    assert_fails(load_text(text, "rename=x", &data), PCREM_ERR_ARGUMENT, "not old=new");
}

TEST(saved_views_come_back_bit_for_bit) {
    enum { N_ROWS = 30000 };
    static double doubles[N_ROWS] = {DBL_MAX, -DBL_TRUE_MIN, -0.0, 0.1};
    static float floats[N_ROWS] = {FLT_MAX, FLT_TRUE_MIN};
    for (int64_t i = 4; i < N_ROWS; i++) {
        doubles[i] = ldexp(pcr_random_unit(1, (uint64_t)i) - 0.5, (int)(i % 2000) - 1000);
        floats[i] = (float)(pcr_random_unit(2, (uint64_t)i) - 0.1);
    }
    const char *names[] = {"#1,3-C4H6 \"é\"", "=T"}, *paths[] = {"data.npz", "data.CSV"};
    pcrem_dataset *data = new_dataset(), *view = nullptr, *loaded = nullptr;
    lend(data, names[0], N_ROWS, doubles);
    assert_ok(
        pcrem_dataset_borrow(data, names[1], N_ROWS, PCREM_FLOAT32, floats, 1, nullptr, nullptr));
    assert_ok(pcrem_dataset_filter(data, names[1], 0, INFINITY, &view));
    for (int i = 0; i < 2; i++) {
        assert_ok(pcrem_dataset_save(view, paths[i]));
        assert_ok(pcrem_dataset_load(paths[i], nullptr, &loaded));
        assert_int_equal(pcr_column_type(loaded, 1), i == 0 ? PCREM_FLOAT32 : PCREM_FLOAT64);
        for (int k = 0; k < 2; k++) {
            double *expected = column_of(view, names[k]);
            assert_column(loaded, names[k], pcrem_dataset_row_count(view), expected);
            free(expected);
        }
        pcrem_dataset_destroy(&loaded);
    }
    pcrem_dataset_destroy(&view);
    pcrem_dataset_destroy(&data);
}

TEST(a_failed_save_leaves_the_old_file_alone) {
    static const double bad[1000] = {[999] = NAN};
    const char *paths[] = {"data.npz", "data.csv"};
    pcrem_dataset *data = test_flame(1000, 0);
    for (int i = 0; i < 2; i++) {
        write_text(paths[i], "old");
        limit_file_size(20000);
        const pcrem_status status = pcrem_dataset_save(data, paths[i]);
        limit_file_size(RLIM_INFINITY);
        assert_fails(status, PCREM_ERR_IO, paths[i]);
    }
    lend(data, "bad", 1000, bad);
    for (int i = 0; i < 2; i++) {
        assert_fails(pcrem_dataset_save(data, paths[i]), PCREM_ERR_DATA, "NaN in row 999");
        assert_file_holds(paths[i], "old");
    }
    assert_fails(pcrem_dataset_save(data, "data.txt"), PCREM_ERR_ARGUMENT, ".npz or .csv");
    assert_int_equal(count_files(), 2);
    pcrem_dataset_destroy(&data);
}

static pcrem_status load_arrays(int64_t count, pcr_npy *arrays, pcrem_dataset **data) {
    pcrem_buffer *bytes = nullptr;
    assert_ok(pcr_npz_save_memory((pcr_npz){count, arrays}, &bytes));
    write_bytes("data.npz", bytes->data, (size_t)bytes->size);
    pcr_release(bytes);
    return pcrem_dataset_load("data.npz", nullptr, data);
}

TEST(arrays_become_columns_if_their_shape_allows) {
    const double values[] = {1, 2, 3, 4};
    pcr_npy arrays[] = {{"p", PCR_NPY_FLOAT64, 0, {0}, values + 3},
                        {"mechanism", PCR_NPY_TEXT, 0, {0}, (const char *[]){"gri30"}},
                        {"T", PCR_NPY_FLOAT64, 2, {2, 1}, values},
                        {"case", PCR_NPY_INT64, 1, {2}, (int64_t[]){-5, 6}},
                        {"Y", PCR_NPY_FLOAT64, 2, {2, 2}, values}};
    pcrem_dataset *data = nullptr;
    assert_ok(load_arrays(4, arrays, &data));
    assert_int_equal(pcrem_dataset_column_count(data), 3);
    assert_column(data, "p", 2, (double[]){4, 4});
    assert_column(data, "T", 2, values);
    assert_column(data, "case", 2, (double[]){-5, 6});
    pcrem_dataset_destroy(&data);
    assert_fails(load_arrays(5, arrays, &data), PCREM_ERR_DATA,
                 "'Y': it has more than one dimension");
    assert_fails(load_arrays(2, arrays, &data), PCREM_ERR_DATA, "no 1-D arrays");
    arrays[3].shape[0] = 1;
    assert_fails(load_arrays(4, arrays, &data), PCREM_ERR_DATA, "'case' has 1 rows");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        scratch_test(csv_as_people_save_it_reads_alike),
        scratch_test(faults_in_csv_name_the_line_and_column),
        scratch_test(lines_are_counted_across_windows_and_limited),
        scratch_test(columns_are_renamed_all_at_once),
        scratch_test(saved_views_come_back_bit_for_bit),
        scratch_test(a_failed_save_leaves_the_old_file_alone),
        scratch_test(arrays_become_columns_if_their_shape_allows),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
