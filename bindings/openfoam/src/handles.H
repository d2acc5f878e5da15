// SPDX-License-Identifier: GPL-3.0-or-later
// libpcrem's handles and statuses in OpenFOAM's terms.
#ifndef pcremFoam_handles_H
#define pcremFoam_handles_H

#include "dictionary.H"
#include "error.H"

#include <pcrem/pcrem.h>

namespace Foam::pcrem {

constexpr pcrem_type scalarType = sizeof(scalar) == 8 ? PCREM_FLOAT64 : PCREM_FLOAT32;

inline void check(pcrem_status status) {
    if (status != PCREM_OK)
        FatalErrorIn("libpcrem") << pcrem_last_error() << exit(FatalError);
}

template <class Object, void (*destroy)(Object **)> class Handle {
    Object *object_ = nullptr;

  public:
    Handle() = default;
    Handle(const Handle &) = delete;
    Handle &operator=(const Handle &) = delete;
    ~Handle() { destroy(&object_); }

    Object **output() { return &object_; }
    operator Object *() const { return object_; }
};

using Closure = Handle<pcrem_closure, pcrem_closure_destroy>;

//- The first species of a closure.
inline wordList speciesOf(const pcrem_closure *closure, int64_t count) {
    wordList names(static_cast<label>(count));
    forAll (names, i)
        names[i] = pcrem_closure_species_name(closure, i);
    return names;
}

//- For each wanted name, its place in the case, which must have those and no others.
inline labelList matchSpecies(const wordList &wanted, const wordList &inCase, const string &owner) {
    labelList places(wanted.size());
    wordList missing, extra;
    forAll (wanted, i) {
        places[i] = inCase.find(wanted[i]);
        if (places[i] < 0)
            missing.append(wanted[i]);
    }
    for (const word &name : inCase)
        if (!wanted.found(name))
            extra.append(name);
    if (missing.size() || extra.size())
        FatalErrorIn("libpcrem") << "The species of " << owner << " are not the case's." << nl
                                 << "The case lacks: " << flatOutput(missing) << nl
                                 << "Only the case has: " << flatOutput(extra) << exit(FatalError);
    return places;
}

} // namespace Foam::pcrem

#endif
