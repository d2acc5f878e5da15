// SPDX-License-Identifier: GPL-3.0-or-later
// The convection scheme "pcremShare", which keeps a share of another scheme's departure from
// upwind. It takes the species that have no say in that scheme's limiter, some temperatures, and at
// each the share for gas that flows into a colder cell, and into a hotter one:
//
//     div(phi,Yi_h) Gauss pcremShare (H CH3) (300 400 600) (1 0.1 0) (1 0.8 0) limitedLinear 1;
//
// limiterShares.H says why a reduced case needs it.
#include "fvMesh.H"
#include "interpolateXY.H"
#include "linear.H"
#include "multivariateSurfaceInterpolationScheme.H"
#include "upwind.H"

namespace Foam::pcrem {

using Multivariate = multivariateSurfaceInterpolationScheme<scalar>;

class ShareScheme : public Multivariate {
    tmp<surfaceScalarField> weights_;

    struct FixedWeights : fieldScheme {
        const surfaceScalarField &values;

        FixedWeights(const volScalarField &field, const surfaceScalarField &weights)
            : fieldScheme(field), values(weights) {}

        tmp<surfaceScalarField> weights(const volScalarField & /*unused*/) const override {
            return values;
        }
    };

  public:
    TypeNameNoDebug("pcremShare");

    ShareScheme(const fvMesh &mesh, const fieldTable &fields, const surfaceScalarField &flux,
                Istream &settings)
        : Multivariate(mesh, fields, flux, settings) {
        const wordList ignored(settings);
        const scalarField temperatures(settings), cooling(settings), heating(settings);
        if (temperatures.empty() || cooling.size() != temperatures.size() ||
            heating.size() != temperatures.size())
            FatalIOErrorInFunction(settings)
                << "pcremShare takes a list of temperatures, and two lists with a share for each"
                << exit(FatalIOError);
        const volScalarField &any = **fields.cbegin(), &T = mesh.lookupObject<volScalarField>("T");
        fieldTable heeded(fields);
        heeded.erase(ignored);
        const tmp<Multivariate> other = New(mesh, heeded, flux, settings);
        const tmp<surfaceScalarField> full = other()(any)->weights(any);
        const upwind<scalar> upwinding(mesh, flux);
        const tmp<surfaceScalarField> atFace = linearInterpolate(T),
                                      upstream = upwinding.interpolate(T);
        weights_ = upwinding.weights();
        const auto blend = [&](scalarField &weights, const auto &part) {
            const scalarField &to = part(full()), &at = part(atFace()), &from = part(upstream());
            forAll (weights, face)
                weights[face] += (to[face] - weights[face]) *
                                 interpolateXY(at[face], temperatures,
                                               at[face] > from[face] ? heating : cooling);
        };
        blend(weights_->primitiveFieldRef(),
              [](const auto &all) -> auto & { return all.primitiveField(); });
        forAll (mesh.boundary(), patch)
            blend(weights_->boundaryFieldRef()[patch],
                  [=](const auto &all) -> auto & { return all.boundaryField()[patch]; });
    }

    tmp<surfaceInterpolationScheme<scalar>> operator()(const volScalarField &field) const override {
        return tmp<surfaceInterpolationScheme<scalar>>(new FixedWeights(field, weights_()));
    }
};

defineTypeName(ShareScheme);
const Multivariate::addIstreamConstructorToTable<ShareScheme> shareScheme("pcremShare");

} // namespace Foam::pcrem
