# The mechanism of every.inp, which credits its figures, with other units here and there.
units: {length: cm, quantity: mol, activation-energy: cal/mol}

phases:
- name: gas
  thermo: ideal-gas
  elements: [H, O, C, N, Ar]
  species: [H2, O2, H2O, H, O, OH, HO2, H2O2, CH4, CH3, CH2O, HCO, CO, CO2, C2H6, AR, N2]
  kinetics: gas
  transport: mixture-averaged

species:
- name: H2
  composition: {H: 2}
  thermo:
    model: NASA7
    temperature-ranges: [200.0, 1000.0, 3500.0]
    data:
    - [2.34433112, 0.00798052075, -1.9478151e-05, 2.01572094e-08,
       -7.37611761e-12, -917.935173, 0.683010238]
    - [3.3372792, -4.94024731e-05, 4.99456778e-07, -1.79566394e-10,
       2.00255376e-14, -950.158922, -3.20502331]
  transport: {model: gas, geometry: linear, diameter: 2.92, well-depth: 38,
    polarizability: 0.79, rotational-relaxation: 280}
- name: O2
  composition: {O: 2}
  thermo:
    model: NASA7
    temperature-ranges: [200.0, 1000.0, 3500.0]
    data:
    - [3.78245636, -0.00299673416, 9.84730201e-06, -9.68129509e-09,
       3.24372837e-12, -1063.94356, 3.65767573]
    - [3.28253784, 0.00148308754, -7.57966669e-07, 2.09470555e-10,
       -2.16717794e-14, -1088.45772, 5.45323129]
  transport: {model: gas, geometry: linear, diameter: 3.458, well-depth: 107.4,
    polarizability: 1.6, rotational-relaxation: 3.8}
- name: H2O
  composition: {H: 2, O: 1}
  thermo:
    model: NASA7
    temperature-ranges: [200.0, 1000.0, 3500.0]
    data:
    - [4.19864056, -0.0020364341, 6.52040211e-06, -5.48797062e-09,
       1.77197817e-12, -30293.7267, -0.849032208]
    - [3.03399249, 0.00217691804, -1.64072518e-07, -9.7041987e-11,
       1.68200992e-14, -30004.2971, 4.9667701]
  transport: {model: gas, geometry: nonlinear, diameter: 2.605, well-depth: 572.4,
    dipole: 1.844, rotational-relaxation: 4}
- name: H
  composition: {H: 1}
  thermo:
    model: NASA7
    temperature-ranges: [200.0, 1000.0, 3500.0]
    data:
    - [2.5, 7.05332819e-13, -1.99591964e-15, 2.30081632e-18,
       -9.27732332e-22, 25473.6599, -0.446682853]
    - [2.50000001, -2.30842973e-11, 1.61561948e-14, -4.73515235e-18,
       4.98197357e-22, 25473.6599, -0.446682914]
  transport: {model: gas, geometry: atom, diameter: 2.05, well-depth: 145}
- name: O
  composition: {O: 1}
  thermo:
    model: NASA7
    temperature-ranges: [200.0, 1000.0, 3500.0]
    data:
    - [3.1682671, -0.00327931884, 6.64306396e-06, -6.12806624e-09,
       2.11265971e-12, 29122.2592, 2.05193346]
    - [2.56942078, -8.59741137e-05, 4.19484589e-08, -1.00177799e-11,
       1.22833691e-15, 29217.5791, 4.78433864]
  transport: {model: gas, geometry: atom, diameter: 2.75, well-depth: 80}
- name: OH
  composition: {H: 1, O: 1}
  thermo:
    model: NASA7
    temperature-ranges: [200.0, 1000.0, 3500.0]
    data:
    - [3.99201543, -0.00240131752, 4.61793841e-06, -3.88113333e-09,
       1.3641147e-12, 3615.08056, -0.103925458]
    - [3.09288767, 0.000548429716, 1.26505228e-07, -8.79461556e-11,
       1.17412376e-14, 3858.657, 4.4766961]
  transport: {model: gas, geometry: linear, diameter: 2.75, well-depth: 80}
- name: HO2
  composition: {H: 1, O: 2}
  thermo:
    model: NASA7
    temperature-ranges: [200.0, 1000.0, 3500.0]
    data:
    - [4.30179801, -0.00474912051, 2.11582891e-05, -2.42763894e-08,
       9.29225124e-12, 294.80804, 3.71666245]
    - [4.0172109, 0.00223982013, -6.3365815e-07, 1.1424637e-10,
       -1.07908535e-14, 111.856713, 3.78510215]
  transport: {model: gas, geometry: nonlinear, diameter: 3.458, well-depth: 107.4, rotational-relaxation: 1}
- name: H2O2
  composition: {H: 2, O: 2}
  thermo:
    model: NASA7
    temperature-ranges: [200.0, 1000.0, 3500.0]
    data:
    - [4.27611269, -0.000542822417, 1.67335701e-05, -2.15770813e-08,
       8.62454363e-12, -17702.5821, 3.43505074]
    - [4.16500285, 0.00490831694, -1.90139225e-06, 3.71185986e-10,
       -2.87908305e-14, -17861.7877, 2.91615662]
  transport: {model: gas, geometry: nonlinear, diameter: 3.458, well-depth: 107.4, rotational-relaxation: 3.8}
- name: CH4
  composition: {C: 1, H: 4}
  thermo:
    model: NASA7
    temperature-ranges: [200.0, 1000.0, 3500.0]
    data:
    - [5.14987613, -0.0136709788, 4.91800599e-05, -4.84743026e-08,
       1.66693956e-11, -10246.6476, -4.64130376]
    - [0.074851495, 0.0133909467, -5.73285809e-06, 1.22292535e-09,
       -1.0181523e-13, -9468.34459, 18.437318]
  transport: {model: gas, geometry: nonlinear, diameter: 3.746, well-depth: 141.4,
    polarizability: 2.6, rotational-relaxation: 13}
- name: CH3
  composition: {C: 1, H: 3}
  thermo:
    model: NASA7
    temperature-ranges: [200.0, 1000.0, 3500.0]
    data:
    - [3.6735904, 0.00201095175, 5.73021856e-06, -6.87117425e-09,
       2.54385734e-12, 16444.9988, 1.60456433]
    - [2.28571772, 0.00723990037, -2.98714348e-06, 5.95684644e-10,
       -4.67154394e-14, 16775.5843, 8.48007179]
  transport: {model: gas, geometry: linear, diameter: 3.8, well-depth: 144}
- name: CH2O
  composition: {C: 1, H: 2, O: 1}
  thermo:
    model: NASA7
    temperature-ranges: [200.0, 1000.0, 3500.0]
    data:
    - [4.79372315, -0.00990833369, 3.73220008e-05, -3.79285261e-08,
       1.31772652e-11, -14308.9567, 0.6028129]
    - [1.76069008, 0.00920000082, -4.42258813e-06, 1.00641212e-09,
       -8.8385564e-14, -13995.8323, 13.656323]
  transport: {model: gas, geometry: nonlinear, diameter: 3.59, well-depth: 498, rotational-relaxation: 2}
- name: HCO
  composition: {C: 1, H: 1, O: 1}
  thermo:
    model: NASA7
    temperature-ranges: [200.0, 1000.0, 3500.0]
    data:
    - [4.22118584, -0.00324392532, 1.37799446e-05, -1.33144093e-08,
       4.33768865e-12, 3839.56496, 3.39437243]
    - [2.77217438, 0.00495695526, -2.48445613e-06, 5.89161778e-10,
       -5.33508711e-14, 4011.91815, 9.79834492]
  transport: {model: gas, geometry: nonlinear, diameter: 3.59, well-depth: 498}
- name: CO
  composition: {C: 1, O: 1}
  thermo:
    model: NASA7
    temperature-ranges: [200.0, 1000.0, 3500.0]
    data:
    - [3.57953347, -0.00061035368, 1.01681433e-06, 9.07005884e-10,
       -9.04424499e-13, -14344.086, 3.50840928]
    - [2.71518561, 0.00206252743, -9.98825771e-07, 2.30053008e-10,
       -2.03647716e-14, -14151.8724, 7.81868772]
  transport: {model: gas, geometry: linear, diameter: 3.65, well-depth: 98.1,
    polarizability: 1.95, rotational-relaxation: 1.8}
- name: CO2
  composition: {C: 1, O: 2}
  thermo:
    model: NASA9
    temperature-ranges: [200.0, 1000.0, 6000.0, 20000.0]
    data:
    - [49436.5054, -626.411601, 5.30172524, 0.002503813816,
       -2.127308728e-07, -7.68998878e-10, 2.849677801e-13, -45281.9846, -7.04827944]
    - [117696.2419, -1788.791477, 8.29152319, -9.22315678e-05,
       4.86367688e-09, -1.891053312e-12, 6.33003659e-16, -39083.5059, -26.52669281]
    - [-1544423287.0, 1016847.056, -256.140523, 0.0336940108,
       -2.181184337e-06, 6.99142084e-11, -8.8423515e-16, -8043214.51, 2254.177493]
  transport: {model: gas, geometry: linear, diameter: 3.763, well-depth: 244,
    polarizability: 2.65, rotational-relaxation: 2.1}
- name: C2H6
  composition: {C: 2, H: 6}
  thermo:
    model: NASA7
    temperature-ranges: [200.0, 1000.0, 3500.0]
    data:
    - [4.29142492, -0.0055015427, 5.99438288e-05, -7.08466285e-08,
       2.68685771e-11, -11522.2055, 2.66682316]
    - [1.0718815, 0.0216852677, -1.00256067e-05, 2.21412001e-09,
       -1.9000289e-13, -11426.3932, 15.1156107]
  transport: {model: gas, geometry: nonlinear, diameter: 4.302, well-depth: 252.3, rotational-relaxation: 1.5}
- name: AR
  composition: {Ar: 1}
  thermo:
    model: NASA7
    temperature-ranges: [300.0, 5000.0, 5000.0]
    data:
    - [2.5, 0.0, 0.0, 0.0,
       0.0, -745.375, 4.366]
    - [2.5, 0.0, 0.0, 0.0,
       0.0, -745.375, 4.366]
  transport: {model: gas, geometry: atom, diameter: 3.33, well-depth: 136.5}
- name: N2
  composition: {N: 2}
  thermo:
    model: NASA7
    temperature-ranges: [300.0, 1000.0, 5000.0]
    data:
    - [3.298677, 0.0014082404, -3.963222e-06, 5.641515e-09,
       -2.444854e-12, -1020.8999, 3.950372]
    - [2.92664, 0.0014879768, -5.68476e-07, 1.0097038e-10,
       -6.753351e-15, -922.7977, 5.980528]
  transport: {model: gas, geometry: linear, diameter: 3.621, well-depth: 97.53,
    polarizability: 1.76, rotational-relaxation: 4}

reactions:
- equation: H + O2 <=> O + OH
  rate-constant: {A: 1.0e+11 m^3/kmol/s, b: 0, Ea: 15 kcal/mol}
- equation: O + H2 <=> H + OH
  rate-constant: [5.0e+04, 2.7, 6300]
- equation: CH3 + O => CH2O + H
  units: {length: m}
  rate-constant: {A: 8.0e+07, b: 0, Ea: 0}
- equation: HO2 + OH <=> H2O + O2
  rate-constant: {A: 3.0e+13, b: 0, Ea: -2092 J/mol}
  duplicate: true
- equation: HO2 + OH <=> H2O + O2
  rate-constant: {A: -2.0e+12, b: 0, Ea: 1000}
  duplicate: true
  negative-A: true
- equation: 2 O + M <=> O2 + M
  type: three-body
  rate-constant: {A: 1.0e+17, b: -1, Ea: 0}
  efficiencies: {H2: 2.5, H2O: 12, AR: 0}
- equation: 2 O + AR <=> O2 + AR
  rate-constant: {A: 2.0e+13, b: 0, Ea: -1800}
- equation: H2 + OH => H2O + H
  rate-constant: {A: 2.0e+08, b: 1.5, Ea: 3400}
- equation: H2O + H => H2 + OH
  rate-constant: {A: 9.0e+08, b: 1.5, Ea: 18500}
- equation: HCO + M => H + CO + M
  rate-constant: {A: 2.0e+17, b: -1, Ea: 17000}
  efficiencies: &water {H2O: 6}
- equation: H + CO + M => HCO + M
  rate-constant: {A: 6.0e+13, b: 0, Ea: -400}
  efficiencies: *water
- equation: CO + O (+M) <=> CO2 (+M)
  type: falloff
  high-P-rate-constant: {A: 2.0e+10, b: 0, Ea: 2400}
  low-P-rate-constant: {A: 6.0e+14, b: 0, Ea: 3000}
  efficiencies: {H2O: 6, CO2: 3.5}
- equation: H + O2 (+M) <=> HO2 (+M)
  type: falloff
  high-P-rate-constant: {A: 5.0e+12, b: 0.4, Ea: 0}
  low-P-rate-constant: {A: 6.0e+20, b: -1.7, Ea: 500}
  Troe: {A: 0.5, T3: 0, T1: 1.0e+30}
  efficiencies: {H2O: 14, AR: 0}
- equation: H + O2 (+AR) <=> HO2 (+AR)
  type: falloff
  high-P-rate-constant: {A: 5.0e+12, b: 0.4, Ea: 0}
  low-P-rate-constant: {A: 9.0e+19, b: -1.5, Ea: 500}
  Troe: {A: 0.6, T3: 100, T1: 2000}
- equation: CH3 + H (+M) <=> CH4 (+M)
  type: falloff
  high-P-rate-constant: {A: 1.4e+16, b: -0.5, Ea: 500}
  low-P-rate-constant: {A: 2.6e+33, b: -4.8, Ea: 2400}
  Troe: {A: 0.8, T3: 75, T1: 2900, T2: 7000}
  efficiencies: {CH4: 3}
- equation: H2O2 (+M) <=> 2 OH (+M)
  type: falloff
  high-P-rate-constant: {A: 2.0e+12, b: 0.9, Ea: 49000}
  low-P-rate-constant: {A: 2.5e+24, b: -2.3, Ea: 49000}
  SRI: {A: 0.45, B: 800, C: 980}
- equation: HCO + H (+M) <=> CH2O (+M)
  type: falloff
  high-P-rate-constant: {A: 1.0e+12, b: 0.5, Ea: -250}
  low-P-rate-constant: {A: 2.5e+24, b: -2.6, Ea: 400}
  SRI: {A: 0.5, B: 600, C: 1200, D: 1.1, E: 0.05}
- equation: CH3 + OH (+M) <=> CH2O + H2 (+M)
  type: chemically-activated
  low-P-rate-constant: {A: 3.0e+05, b: 1.5, Ea: -3300}
  high-P-rate-constant: {A: 6.0e-11, b: 4.2, Ea: -7700}
  Troe: {A: 0.7, T3: 430, T1: 2900, T2: 3900}
- equation: CO + OH <=> CO2 + H
  type: pressure-dependent-Arrhenius
  rate-constants:
  - {P: 50 atm, A: 2.0e+05, b: 1.9, Ea: -100}
  - {P: 0.1 atm, A: 7.0e+04, b: 2, Ea: -350}
  - {P: 101325, A: 9.0e+04, b: 2, Ea: -300}
  - {P: 1 atm, A: -1.0e+04, b: 2, Ea: 200}
- equation: 2 CH3 <=> C2H6
  type: Chebyshev
  temperature-range: [290, 3100]
  pressure-range: [0.01 atm, 120 atm]
  data:
  - [12.9, 0.6]
  - [-1.1, 0.8]
  - [-0.6, 0.4]
- equation: CH4 + 1.5 O2 => CO + 2 H2O
  rate-constant: {A: 5.0e+11, b: 0, Ea: 47000}
  orders: {CH4: 0.7, O2: 0.8}
- equation: CO + 0.5 O2 => CO2
  rate-constant: {A: 2.0e+12, b: 0, Ea: 40000}
  orders: {O2: 0.25, H2O: 0.5}
  nonreactant-orders: true
- equation: CO2 => CO + 0.5 O2
  rate-constant: {A: 5.0e+08, b: 0, Ea: 40000}
  orders: {CO2: 1.2}
