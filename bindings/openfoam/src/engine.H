// SPDX-License-Identifier: GPL-3.0-or-later
// What the two modes of the chemistry model have in common.
#ifndef pcremFoam_engine_H
#define pcremFoam_engine_H

#include "handles.H"
#include "volFields.H"

namespace Foam::pcrem {

//- Some cells, side by side. Y holds a row of an engine's species for each.
struct Block {
    label size, nSpecies;
    scalarField step, T, p, Y, chemicalTime;

    Block(label nCells, label width)
        : size(nCells), nSpecies(width), step(nCells), T(nCells), p(nCells), Y(nCells * width),
          chemicalTime(nCells) {}
};

class Engine {
  protected:
    const volScalarField &T_, &p_;
    const PtrList<volScalarField> &Y_;
    labelList places_; // of the engine's species among the case's

    void match(const wordList &species, const string &owner) {
        wordList inCase(Y_.size());
        forAll (Y_, i)
            inCase[i] = Y_[i].member();
        places_ = matchSpecies(species, inCase, owner);
    }

  public:
    Engine(const volScalarField &T, const volScalarField &p, const PtrList<volScalarField> &Y)
        : T_(T), p_(p), Y_(Y) {}
    Engine(const Engine &) = delete;
    Engine &operator=(const Engine &) = delete;
    virtual ~Engine() = default;

    const labelList &places() const { return places_; }

    Block gather(const labelUList &cells) const {
        Block block(cells.size(), places_.size());
        forAll (cells, i) {
            block.T[i] = T_[cells[i]];
            block.p[i] = p_[cells[i]];
            forAll (places_, k)
                block.Y[i * block.nSpecies + k] = Y_[places_[k]][cells[i]];
        }
        return block;
    }

    //- Cells at or below this temperature do not react.
    virtual scalar inertTemperature() const { return 0; }

    //- Find each cell's chemical time, and then advance it by its step.
    virtual void advance(Block &block) = 0;
};

} // namespace Foam::pcrem

#endif
