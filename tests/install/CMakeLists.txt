cmake_minimum_required(VERSION 4.4)
project(uses_pcrem C)

find_package(pcrem 0.1 REQUIRED COMPONENTS pcrem_static pcrem_rt_static)

function(add_program name source library)
  add_executable(${name} ${source})
  target_link_libraries(${name} PRIVATE ${library})
endfunction()

add_program(fit_shared fit.c pcrem::pcrem)
add_program(fit_static fit.c pcrem::pcrem_static)
add_program(solve_shared solve.c pcrem::pcrem_rt)
add_program(solve_static solve.c pcrem::pcrem_rt_static)
