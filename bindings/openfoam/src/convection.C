// SPDX-License-Identifier: GPL-3.0-or-later
// The convection scheme "pcremShare", which keeps a share of another scheme's departure from
// upwind, by temperature:
//
//     div(phi,Yi_h) Gauss pcremShare (300 500 900) (1 0.3 0) limitedLinear 1;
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
        const scalarField temperatures(settings), shares(settings);
        if (shares.empty() || shares.size() != temperatures.size())
            FatalIOErrorInFunction(settings)
                << "pcremShare takes a list of temperatures and a share for each"
                << exit(FatalIOError);
        const volScalarField &any = **fields.cbegin();
        const tmp<Multivariate> other = New(mesh, fields, flux, settings);
        const tmp<surfaceScalarField> full = other()(any)->weights(any);
        const tmp<surfaceScalarField> T = linearInterpolate(mesh.lookupObject<volScalarField>("T"));
        weights_ = upwind<scalar>(mesh, flux).weights();
        const auto blend = [&](scalarField &weights, const scalarField &to, const scalarField &at) {
            weights += interpolateXY(at, temperatures, shares) * (to - weights);
        };
        blend(weights_->primitiveFieldRef(), full(), T());
        forAll (mesh.boundary(), patch)
            blend(weights_->boundaryFieldRef()[patch], full().boundaryField()[patch],
                  T().boundaryField()[patch]);
    }

    tmp<surfaceInterpolationScheme<scalar>> operator()(const volScalarField &field) const override {
        return tmp<surfaceInterpolationScheme<scalar>>(new FixedWeights(field, weights_()));
    }
};

defineTypeName(ShareScheme);
const Multivariate::addIstreamConstructorToTable<ShareScheme> shareScheme("pcremShare");

} // namespace Foam::pcrem
