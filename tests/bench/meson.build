foreach name : ['measure', 'measure_data', 'measure_foam', 'measure_hybrid', 'measure_reactors',
                'measure_selection', 'measure_streaming', 'drivers/driver']
  executable(name.split('/')[-1], name + '.c',
    dependencies: [pcrem_dependency, cc.find_library('m')])
endforeach
