// SPDX-License-Identifier: GPL-3.0-or-later
// OpenFOAM convects all species with the least of their limiters. Each species that is folded away
// thus takes some numerical diffusion with it, which changes a flame far more than a closure's own
// errors do. This measures, by temperature and by whether the gas is being heated, what share of
// the retained species' limiter is left when all species have their say, so that the scheme in
// convection.C can put the diffusion back.
#ifndef pcremFoam_limiterShares_H
#define pcremFoam_limiterShares_H

#include "multivariateSurfaceInterpolationScheme.H"
#include "upwind.H"

#include <array>

namespace Foam::pcrem {

class LimiterShares {
    using Multivariate = multivariateSurfaceInterpolationScheme<scalar>;
    static constexpr label nNodes = 16;
    using ByNode = std::array<scalar, nNodes>;
    using Sums = std::array<ByNode, 2>; // where gas is cooled, and where it is heated
    static inline const word key = "div(phi,Yi_h)";

    const fvMesh &mesh_;
    const wordList traces_; // retained, but left out of the limiter
    scalar coldest_, span_;
    std::string prefix_, scheme_; // the entry up to "Gauss", and the rest
    Sums ofAll_{}, ofRetained_{};

    //- The nodes crowd at the cold end, where the shares fall fastest.
    scalar temperatureOf(label node) const { return coldest_ + span_ * sqr(node / (nNodes - 1.0)); }
    scalar nodeOf(scalar T) const { return (nNodes - 1) * sqrt(max(T - coldest_, 0) / span_); }

    IOobject file(const word &name) const {
        return {name, mesh_.time().timeName(), mesh_, IOobject::MUST_READ};
    }

    //- Add up the heat that the scheme moves otherwise than upwind would, near each node.
    void measure(const PtrList<volScalarField> &species, const wordList &ignored,
                 Sums &sums) const {
        // Before a case has run, it has no flux.
        if (!hasScheme() || !file("phi").typeHeaderOk<surfaceScalarField>(true))
            return;
        const volScalarField T(file("T"), mesh_);
        const surfaceScalarField flux(file("phi"), mesh_);
        Multivariate::fieldTable fields;
        for (const volScalarField &Y : species)
            fields.add(Y);
        fields.erase(ignored);
        ITstream settings(scheme_);
        const tmp<Multivariate> scheme = Multivariate::New(mesh_, fields, flux, settings);
        const scalarField fromUpwind(scheme()(species[0])->weights(species[0])().primitiveField() -
                                     upwind<scalar>(mesh_, flux).weights()().primitiveField());
        forAll (fromUpwind, face) {
            const scalar one = T[mesh_.owner()[face]], other = T[mesh_.neighbour()[face]];
            const scalar place = nodeOf((one + other) / 2);
            const scalar heating = flux[face] * (other - one);
            for (label node = 0; node < nNodes; node++)
                sums[heating > 0][node] +=
                    mag(fromUpwind[face] * heating) * max(1 - mag(place - node), 0);
        }
    }

    //- More species are at work in hotter gas, so a share that rises with T is noise.
    static scalarField sharesOf(const ByNode &all, const ByNode &retained) {
        scalarField shares(nNodes);
        scalar share = 1;
        forAll (shares, node) {
            if (retained[node] > 0)
                share = min(all[node] / retained[node], share);
            shares[node] = round(100 * share) / 100;
        }
        return shares;
    }

  public:
    LimiterShares(const fvMesh &mesh, wordList traces) : mesh_(mesh), traces_(std::move(traces)) {
        const volScalarField T(file("T"), mesh);
        coldest_ = min(T).value();
        span_ = max(T).value() - coldest_ + nNodes * nNodes; // so that no two nodes round alike
        const std::string gauss = "Gauss";
        const std::string entry =
            mesh.divSchemes().found(key) ? mesh.divScheme(key).toString() : "";
        if (const size_t start = entry.find(gauss); start != std::string::npos) {
            prefix_ = entry.substr(0, start + gauss.size());
            scheme_ = entry.substr(prefix_.size());
        }
    }

    bool hasScheme() const { return !scheme_.empty(); }

    //- Call both at each time, before and after folding.
    void measureAll(const PtrList<volScalarField> &species) { measure(species, {}, ofAll_); }
    void measureRetained(const PtrList<volScalarField> &species) {
        measure(species, traces_, ofRetained_);
    }

    //- For the reduced case's fvSchemes; empty if its species make no difference to the scheme.
    string entry() const {
        const scalarField cooling(sharesOf(ofAll_[0], ofRetained_[0]));
        const scalarField heating(sharesOf(ofAll_[1], ofRetained_[1]));
        if (min(cooling) == 1 && min(heating) == 1)
            return {};
        scalarField temperatures(nNodes);
        forAll (temperatures, node)
            temperatures[node] = round(temperatureOf(node));
        OStringStream text;
        text << "divSchemes\n{\n    " << key << ' ' << prefix_.c_str() << " pcremShare "
             << flatOutput(traces_);
        for (const scalarField &list : {temperatures, cooling, heating})
            text << "\n        " << flatOutput(list);
        text << "\n       " << scheme_.c_str() << ";\n}\n";
        return text.str();
    }
};

} // namespace Foam::pcrem

#endif
