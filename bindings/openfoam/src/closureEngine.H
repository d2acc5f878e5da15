// SPDX-License-Identifier: GPL-3.0-or-later
// A learned closure. With each time that the solver writes, it writes the retrieved species that
// were asked for, and the states that it flagged.
#ifndef pcremFoam_closureEngine_H
#define pcremFoam_closureEngine_H

#include "OFstream.H"
#include "engine.H"
#include "extrapolatedCalculatedFvPatchFields.H"

namespace Foam::pcrem {

class ClosureEngine : public Engine, public regIOobject {
    static constexpr label mostKept = 20000; // flagged states, between two writes

    Closure closure_;
    Handle<pcrem_closure_workspace, pcrem_closure_workspace_destroy> workspace_;
    wordList species_, retrieved_;
    mutable DynamicList<scalar> flagged_; // rows of T, p and Y
    mutable scalar nFlagged_ = 0, nAdvanced_ = 0;

    void checkPressure(const fileName &path) const {
        double least = 0, greatest = 0;
        check(pcrem_closure_range(closure_, "p", &least, &greatest));
        const scalar low = gMin(p_.primitiveField()), high = gMax(p_.primitiveField());
        if (low < least || high > greatest)
            FatalErrorIn("libpcrem")
                << path << " serves pressures from " << least << " to " << greatest
                << " Pa, but the case's are from " << low << " to " << high << exit(FatalError);
    }

    void writeRetrieved() const {
        const fvMesh &mesh = T_.mesh();
        Block block = gather(identity(mesh.nCells()));
        scalarField whole(block.size * species_.size());
        check(pcrem_closure_retrieve(workspace_, block.size, scalarType, block.T.data(), 1,
                                     block.p.data(), 1, block.Y.data(), block.nSpecies, 1,
                                     whole.data(), 1, block.size));
        for (const word &species : retrieved_) {
            auto field = volScalarField::New(species + ".retrieved", IOobject::NO_REGISTER, mesh,
                                             dimensionedScalar(dimless, Zero),
                                             fvPatchFieldBase::extrapolatedCalculatedType());
            field.ref().primitiveFieldRef() =
                whole.slice(species_.find(species) * block.size, block.size);
            field.ref().correctBoundaryConditions();
            field->write();
        }
    }

    void writeFlagged() const {
        const fileName directory = time().globalPath() / "postProcessing" / "pcrem";
        mkDir(directory);
        OFstream file(directory / "flagged_" + time().timeName() + "_" +
                      Foam::name(UPstream::myProcNo()) + ".csv");
        file.precision(9);
        file << "T,p";
        forAll (places_, k)
            file << ",\"" << species_[k].c_str() << '"';
        forAll (flagged_, i)
            file << (i % (places_.size() + 2) == 0 ? '\n' : ',') << flagged_[i];
        file << nl;
    }

  public:
    ClosureEngine(const dictionary &settings, const volScalarField &T, const volScalarField &p,
                  const PtrList<volScalarField> &Y)
        : Engine(T, p, Y), regIOobject(IOobject("pcremClosure", T.time().timeName(), T.mesh(),
                                                IOobject::NO_READ, IOobject::AUTO_WRITE)),
          retrieved_(settings.getOrDefault<wordList>("retrieve", wordList())) {
        const fileName path = settings.get<fileName>("closure").expand();
        check(pcrem_closure_load(path.c_str(), closure_.output()));
        species_ = speciesOf(closure_, pcrem_closure_species_count(closure_));
        match(speciesOf(closure_, pcrem_closure_retained_count(closure_)), path);
        checkPressure(path);
        for (const word &species : retrieved_)
            if (!species_.found(species))
                FatalIOErrorInFunction(settings)
                    << path << " cannot retrieve " << species << exit(FatalIOError);
        check(pcrem_closure_workspace_create(closure_, workspace_.output()));
    }

    scalar inertTemperature() const override {
        double least = 0, greatest = 0;
        check(pcrem_closure_range(closure_, "T", &least, &greatest));
        return least;
    }

    void advance(Block &block) override {
        const scalarField T(block.T), Y(block.Y);
        List<int32_t> flags(block.size);
        check(pcrem_closure_advance(workspace_, block.size, scalarType, block.step.data(), 1,
                                    block.T.data(), 1, block.p.data(), 1, block.Y.data(),
                                    block.nSpecies, 1, block.chemicalTime.data(), flags.data()));
        nAdvanced_ += block.size;
        forAll (flags, i) {
            nFlagged_ += flags[i] != 0;
            if (flags[i] == 0 || flags[i] & PCREM_FLAG_NOT_FINITE ||
                flagged_.size() >= mostKept * (block.nSpecies + 2))
                continue;
            flagged_.append(T[i]);
            flagged_.append(block.p[i]);
            flagged_.append(Y.slice(i * block.nSpecies, block.nSpecies));
        }
    }

    bool writeData(Ostream & /*unused*/) const override { return true; }

    bool writeObject(IOstreamOption /*unused*/, bool /*unused*/) const override {
        Info << "pcrem: " << returnReduce(nFlagged_, sumOp<scalar>()) << " of "
             << returnReduce(nAdvanced_, sumOp<scalar>())
             << " cells advanced since the last write were outside the closure's training" << endl;
        if (retrieved_.size())
            writeRetrieved();
        if (flagged_.size())
            writeFlagged();
        flagged_.clear();
        nFlagged_ = nAdvanced_ = 0;
        return true;
    }
};

} // namespace Foam::pcrem

#endif
