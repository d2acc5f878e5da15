// SPDX-License-Identifier: GPL-3.0-or-later
// OpenFOAM convects all species with the least of their limiters. Each species that is folded away
// thus takes some numerical diffusion with it, which changes a flame far more than a closure's own
// errors do. This measures, by temperature, what share of the retained species' limiter is left
// when all species have their say, so that the scheme in convection.C can put the diffusion back.
#ifndef pcremFoam_limiterShares_H
#define pcremFoam_limiterShares_H

#include "multivariateSurfaceInterpolationScheme.H"
#include "upwind.H"

namespace Foam::pcrem {

class LimiterShares {
    using Multivariate = multivariateSurfaceInterpolationScheme<scalar>;
    static constexpr label nNodes = 9;

    const volScalarField T_;
    const surfaceScalarField flux_;
    const scalar coldest_, span_;
    string prefix_, scheme_; // the entry up to "Gauss", and the rest

    //- The nodes crowd at the cold end, where the shares fall fastest.
    scalar temperatureOf(label node) const { return coldest_ + span_ * sqr(node / (nNodes - 1.0)); }
    scalar nodeOf(scalar T) const { return (nNodes - 1) * sqrt(max(T - coldest_, 0) / span_); }

    static IOobject file(const fvMesh &mesh, const word &name) {
        return {name, mesh.time().timeName(), mesh, IOobject::MUST_READ};
    }

  public:
    static inline const word key = "div(phi,Yi_h)";

    //- A case that has not run yet has no flux, and nothing to measure.
    static bool canMeasure(const fvMesh &mesh) {
        return mesh.divSchemes().found(key) &&
               file(mesh, "phi").typeHeaderOk<surfaceScalarField>(true);
    }

    explicit LimiterShares(const fvMesh &mesh)
        : T_(file(mesh, "T"), mesh), flux_(file(mesh, "phi"), mesh), coldest_(min(T_).value()),
          span_(max(T_).value() - coldest_ + 1) {
        const std::string entry = mesh.divScheme(key).toString(), gauss = "Gauss";
        const size_t end = entry.find(gauss) + gauss.size();
        prefix_ = entry.substr(0, end);
        scheme_ = entry.substr(end);
    }

    //- The heat that the scheme moves otherwise than upwind would, near each node's temperature,
    //- when the first `count` species set its limiter.
    scalarField departures(const PtrList<volScalarField> &species, label count) const {
        const fvMesh &mesh = T_.mesh();
        Multivariate::fieldTable fields;
        for (label k = 0; k < count; k++)
            fields.add(species[k]);
        ITstream settings(scheme_);
        const tmp<Multivariate> scheme = Multivariate::New(mesh, fields, flux_, settings);
        const scalarField fromUpwind(scheme()(species[0])->weights(species[0])().primitiveField() -
                                     upwind<scalar>(mesh, flux_).weights()().primitiveField());
        scalarField sums(nNodes, Zero);
        forAll (fromUpwind, face) {
            const scalar one = T_[mesh.owner()[face]], other = T_[mesh.neighbour()[face]];
            const scalar place = nodeOf((one + other) / 2);
            const scalar size = mag(fromUpwind[face] * flux_[face] * (one - other));
            forAll (sums, node)
                sums[node] += size * max(1 - mag(place - node), 0);
        }
        return sums;
    }

    //- The reduced case's entry; empty if its species make no difference to the scheme.
    string entry(const scalarField &ofAll, const scalarField &ofRetained) const {
        scalarField temperatures(nNodes), shares(nNodes);
        scalar share = 1;
        forAll (shares, node) {
            if (ofRetained[node] > 1e-3 * max(ofRetained))
                share = min(ofAll[node] / ofRetained[node], 1);
            temperatures[node] = round(temperatureOf(node));
            shares[node] = round(100 * share) / 100;
        }
        if (min(shares) == 1)
            return {};
        OStringStream text;
        text << prefix_.c_str() << " pcremShare " << flatOutput(temperatures) << ' '
             << flatOutput(shares) << scheme_.c_str();
        return text.str();
    }
};

} // namespace Foam::pcrem

#endif
