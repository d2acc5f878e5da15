executable('measure', 'measure.c', dependencies: [pcrem_dependency, cc.find_library('m')])
