phases:
- {name: a, thermo: ideal-gas, elements: [{default: [H]}, {elements: [X]}], kinetics: gas,
   species: [{more: all}], reactions: [{steps: declared-species}],
   skip-undeclared-third-bodies: true, skip-undeclared-elements: true}
elements: [{symbol: X, atomic-weight: 3}]
more:
- {name: H, composition: {H: 1}, thermo: &t {model: NASA7, reference-pressure: 1 bar,
   temperature-ranges: [200, 900], data: [[2.5, 0, 0, 0, 0, 1, 2]]}}
- {name: H2, composition: {H: 2}, thermo: *t}
steps:
- units: {energy: kJ, quantity: molec}
- {equation: 2 H + M => H2 + M, rate-constant: [1 cm^6/mol^2/s, 0, 1 eV], default-efficiency: 0,
   efficiencies: {H: 2, O: 1}}
- {equation: O = O, rate-constant: [1, 0, 0]}
