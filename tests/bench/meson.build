foreach name : ['measure', 'measure_kinetics', 'measure_reactors', 'measure_data', 'measure_foam',
                'measure_streaming', 'measure_selection', 'measure_manifold', 'measure_hybrid',
                'measure_closure']
  if not import('fs').exists(name + '.c')
    continue
  endif
  executable(name, name + '.c', dependencies: [pcrem_dependency, cc.find_library('m')])
endforeach
