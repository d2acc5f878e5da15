// SPDX-License-Identifier: GPL-3.0-or-later
// The chemistry solver "pcrem": passes the reacting cells to an engine, and turns their changes
// into reaction rates. It does not use OpenFOAM's own list of reactions, which may be empty.
#include "BasicChemistryModel.H"
#include "closureEngine.H"
#include "detailedEngine.H"
#include "psiReactionThermo.H"
#include "rhoReactionThermo.H"
#include "thermoPhysicsTypes.H"

namespace Foam::pcrem {

template <class Thermo> class ChemistryModel : public BasicChemistryModel<Thermo> {
    static constexpr label blockSize = 4096; // cells

    const PtrList<volScalarField> &Y_;
    autoPtr<Engine> engine_;
    scalar Treact_;
    PtrList<volScalarField::Internal> RR_;
    scalarField chemicalTime_;

    autoPtr<Engine> newEngine() const {
        const dictionary &settings = this->subDict("pcremCoeffs");
        const volScalarField &T = this->thermo().T(), &p = this->thermo().p();
        if (settings.found("closure") == settings.found("mechanism"))
            FatalIOErrorInFunction(settings)
                << "Give either a mechanism or a closure" << exit(FatalIOError);
        if (settings.found("closure"))
            return autoPtr<Engine>(new ClosureEngine(settings, T, p, Y_));
        return autoPtr<Engine>(new DetailedEngine(settings, T, p, Y_));
    }

    void react(const labelUList &cells, const scalarField &deltaT, const scalarField &rho) {
        Block block = engine_->gather(cells);
        block.step = scalarField(deltaT, cells);
        engine_->advance(block);
        forAll (cells, i) {
            const label cell = cells[i];
            chemicalTime_[cell] = block.chemicalTime[i];
            forAll (engine_->places(), k) {
                const label place = engine_->places()[k];
                const scalar change = block.Y[i * block.nSpecies + k] - Y_[place][cell];
                RR_[place][cell] = rho[cell] * change / deltaT[cell];
            }
        }
    }

    void refuse(const char *what) const {
        FatalErrorIn("libpcrem") << "The pcrem solver integrates over the time step, and has no "
                                 << what << exit(FatalError);
    }

  public:
    explicit ChemistryModel(Thermo &thermo)
        : BasicChemistryModel<Thermo>(thermo), Y_(thermo.composition().Y()), engine_(newEngine()),
          Treact_(
              max(this->template getOrDefault<scalar>("Treact", 0), engine_->inertTemperature())),
          RR_(Y_.size()), chemicalTime_(this->mesh().nCells(), GREAT) {
        forAll (RR_, i)
            RR_.emplace_set(i,
                            IOobject("RR." + Y_[i].name(), this->time().timeName(), this->mesh()),
                            this->mesh(), dimensionedScalar(dimDensity / dimTime, Zero));
    }

    label nSpecie() const override { return Y_.size(); }
    label nReaction() const override { return 0; }
    const volScalarField::Internal &RR(label i) const override { return RR_[i]; }
    volScalarField::Internal &RR(label i) override { return RR_[i]; }

    void calculate() override { refuse("instantaneous rates; set integrateReactionRate true"); }

    tmp<volScalarField::Internal> calculateRR(label /*unused*/, label /*unused*/) const override {
        refuse("rates of single reactions");
        return nullptr;
    }

    scalar solve(const scalarField &deltaT) override {
        this->correct();
        chemicalTime_.resize(deltaT.size());
        chemicalTime_ = GREAT;
        for (auto &rate : RR_)
            rate.field() = 0;
        const tmp<volScalarField> rho = this->thermo().rho();
        const scalarField &T = this->thermo().T();
        DynamicList<label> cells;
        forAll (T, cell)
            if (this->chemistry_ && T[cell] > Treact_)
                cells.append(cell);
        for (label first = 0; first < cells.size(); first += blockSize)
            react(SubList<label>(cells, min(blockSize, cells.size() - first), first), deltaT,
                  rho());
        return GREAT; // it puts no limit on the solver's step
    }

    scalar solve(scalar deltaT) override {
        return min(solve(scalarField(this->mesh().nCells(), deltaT)), 2 * deltaT);
    }

    tmp<volScalarField> tc() const override {
        auto field = volScalarField::New("tc", IOobject::NO_REGISTER, this->mesh(),
                                         dimensionedScalar(dimTime, Zero),
                                         fvPatchFieldBase::extrapolatedCalculatedType());
        field.ref().primitiveFieldRef() = chemicalTime_;
        field.ref().correctBoundaryConditions();
        return field;
    }

    tmp<volScalarField> Qdot() const override {
        auto field = volScalarField::New("Qdot", IOobject::NO_REGISTER, this->mesh(),
                                         dimensionedScalar(dimEnergy / dimVolume / dimTime, Zero));
        scalarField &heat = field.ref().primitiveFieldRef();
        forAll (RR_, i) {
            const scalar formation = this->thermo().composition().Hc(i);
            forAll (heat, cell)
                heat[cell] -= formation * RR_[i][cell];
        }
        field.ref().correctBoundaryConditions();
        return field;
    }
};

//- OpenFOAM finds a solver by a name that includes the thermophysical types.
template <class Thermo, class Physics> struct Registration {
    BasicChemistryModel<Thermo>::template addthermoConstructorToTable<ChemistryModel<Thermo>> entry{
        word("pcrem<standard<") + Thermo::typeName_() + "," + Physics::typeName() + ">>"};
};

template <class... Physics>
struct Registrations : Registration<psiReactionThermo, Physics>...,
                       Registration<rhoReactionThermo, Physics>... {};

const Registrations<gasHThermoPhysics, gasEThermoPhysics, incompressibleGasHThermoPhysics,
                    incompressibleGasEThermoPhysics>
    registrations;

} // namespace Foam::pcrem
