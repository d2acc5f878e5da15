#include "../support/check.h"
#include "dataset/kernels.h"

enum { MOST = 19, STRIDE = MOST + 2 };

static void assert_transposes(const pcr_dataset_kernel_set *kernels, int n_rows, int width) {
    double rows[MOST * MOST], columns[STRIDE * STRIDE] = {};
    for (int i = 0; i < MOST * MOST; i++)
        rows[i] = i + 1;
    kernels->transpose(n_rows, width, rows, columns, STRIDE);
    for (int k = 0; k < STRIDE; k++)
        for (int i = 0; i < STRIDE; i++)
            assert_true(columns[k * STRIDE + i] ==
                        (k < width && i < n_rows ? i * width + k + 1 : 0));
}

TEST(every_shape_is_transposed_and_nothing_else_is_written) {
    for (pcr_simd_level level = PCR_SIMD_BASELINE; level <= pcr_simd_widest(); level++)
        for (int n_rows = 0; n_rows <= MOST; n_rows++)
            for (int width = 1; width <= MOST; width++)
                assert_transposes(PCR_KERNELS_AT(pcr_dataset_kernels, level), n_rows, width);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_shape_is_transposed_and_nothing_else_is_written),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
