// SPDX-License-Identifier: GPL-3.0-or-later
// The whole mechanism, by the vectorised integrator.
#ifndef pcremFoam_detailedEngine_H
#define pcremFoam_detailedEngine_H

#include "engine.H"

namespace Foam::pcrem {

class DetailedEngine : public Engine {
    Handle<pcrem_kinetics, pcrem_kinetics_destroy> chemicalTime_;
    Handle<pcrem_integrator, pcrem_integrator_destroy> integrator_;

  public:
    DetailedEngine(const dictionary &settings, const volScalarField &T, const volScalarField &p,
                   const PtrList<volScalarField> &Y)
        : Engine(T, p, Y) {
        Handle<pcrem_options, pcrem_options_destroy> options;
        check(pcrem_options_create(options.output()));
        check(pcrem_options_set(options, "hold", "density")); // as OpenFOAM's own solvers do
        if (settings.found("thermo"))
            check(pcrem_options_set(options, "thermo",
                                    settings.get<fileName>("thermo").expand().c_str()));
        for (const char *key : {"rtol", "atol"})
            if (settings.found(key))
                check(pcrem_options_set(options, key, name(settings.get<scalar>(key)).c_str()));

        const fileName path = settings.get<fileName>("mechanism").expand();
        Handle<pcrem_mechanism, pcrem_mechanism_destroy> mechanism;
        check(pcrem_mechanism_load(path.c_str(), options, mechanism.output()));
        wordList species(static_cast<label>(pcrem_mechanism_species_count(mechanism)));
        forAll (species, i)
            species[i] = pcrem_mechanism_species_name(mechanism, i);
        match(species, path);
        check(pcrem_kinetics_create(mechanism, "tc", chemicalTime_.output()));
        check(pcrem_integrator_create(mechanism, options, integrator_.output()));
    }

    void advance(Block &block) override {
        check(pcrem_kinetics_evaluate(chemicalTime_, block.size, scalarType, block.T.data(), 1,
                                      block.p.data(), 1, block.Y.data(), block.nSpecies, 1,
                                      block.chemicalTime.data(), 1, 1));
        check(pcrem_integrator_advance(integrator_, block.size, scalarType, block.step.data(), 1,
                                       block.T.data(), 1, block.p.data(), 1, block.Y.data(),
                                       block.nSpecies, 1, nullptr));
    }
};

} // namespace Foam::pcrem

#endif
