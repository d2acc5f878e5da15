// SPDX-License-Identifier: GPL-3.0-or-later
// The thermo type "pcremPsiThermo", which gives the same results as hePsiThermo for enthalpy.
// hePsiThermo mixes every cell's species anew to find CpByCpv, once per species in each step,
// though the answer is always 1.
#include "hePsiThermo.H"
#include "makeReactionThermo.H"
#include "psiReactionThermo.H"
#include "reactingMixture.H"
#include "thermoPhysicsTypes.H"

namespace Foam {

using StockThermo =
    hePsiThermo<psiReactionThermo, SpecieMixture<reactingMixture<gasHThermoPhysics>>>;

class pcremPsiThermo : public StockThermo {
  public:
    using StockThermo::StockThermo;

    tmp<volScalarField> CpByCpv() const override {
        return volScalarField::New("CpByCpv", IOobject::NO_REGISTER, T().mesh(),
                                   dimensionedScalar(dimless, 1));
    }

    tmp<scalarField> CpByCpv(const scalarField & /*p*/, const scalarField &T,
                             label /*patch*/) const override {
        return tmp<scalarField>::New(T.size(), 1.0);
    }
};

template <class Base> struct ThermoRegistration {
    Base::template addfvMeshConstructorToTable<pcremPsiThermo> entry{
        "pcremPsiThermo<" + reactingMixture<gasHThermoPhysics>::typeName() + ">"};
};

const ThermoRegistration<basicThermo> forBasicThermo;
const ThermoRegistration<fluidThermo> forFluidThermo;
const ThermoRegistration<psiThermo> forPsiThermo;
const ThermoRegistration<psiReactionThermo> forPsiReactionThermo;

} // namespace Foam
