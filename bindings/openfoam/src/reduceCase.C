// SPDX-License-Identifier: GPL-3.0-or-later
// pcremReduceCase: copies one time of a detailed case to a new case that runs a closure.
#include "IFstream.H"
#include "OFstream.H"
#include "argList.H"
#include "handles.H"
#include "limiterShares.H"
#include "mixedFvPatchFields.H"
#include "timeSelector.H"
#include "volFields.H"

using namespace Foam;
using namespace Foam::pcrem;

namespace {

constexpr label nEarlierTimes = 5;
constexpr scalar traceFraction = 1e-3;

//- Fold the values that `part` picks out of each field.
template <class Picker>
void fold(const Closure &closure, PtrList<volScalarField> &fields, const Picker &part) {
    const auto nRetained = static_cast<label>(pcrem_closure_retained_count(closure));
    const label size = part(fields[0])->size();
    scalarField whole(size * fields.size()), folded(size * nRetained);
    forAll (fields, k)
        whole.slice(k * size, size) = *part(fields[k]);
    check(pcrem_closure_fold(closure, size, scalarType, whole.data(), 1, size, folded.data(), 1,
                             size));
    for (label k = 0; k < nRetained; k++)
        part(fields[k])->deepCopy(folded.slice(k * size, size));
}

void foldEverywhere(const Closure &closure, PtrList<volScalarField> &fields) {
    fold(closure, fields, [](volScalarField &Y) { return &Y.primitiveFieldRef(); });
    forAll (fields[0].boundaryField(), patch) {
        // What flows in through a mixed condition, such as inletOutlet, is its reference value.
        const auto inflow = [&](volScalarField &Y) -> scalarField * {
            auto *mixed = dynamic_cast<mixedFvPatchScalarField *>(&Y.boundaryFieldRef()[patch]);
            return mixed ? &mixed->refValue() : nullptr;
        };
        PtrList<scalarField> copies;
        fold(closure, fields, [&](volScalarField &Y) {
            return inflow(Y) ? inflow(Y) : &copies.emplace_back(Y.boundaryField()[patch]);
        });
        fold(closure, fields,
             [&](volScalarField &Y) -> scalarField * { return &Y.boundaryFieldRef()[patch]; });
    }
}

autoPtr<volScalarField> readSpecies(const fvMesh &mesh, const word &name) {
    IOobject own(name, mesh.time().timeName(), mesh, IOobject::MUST_READ);
    if (own.typeHeaderOk<volScalarField>(true))
        return autoPtr<volScalarField>::New(own, mesh);
    return autoPtr<volScalarField>::New(name, volScalarField(IOobject(own, "Ydefault"), mesh));
}

//- The retained species' fields at the mesh's time.
PtrList<volScalarField> readAndFold(const fvMesh &mesh, const Closure &closure,
                                    LimiterShares &shares) {
    PtrList<volScalarField> fields;
    for (const word &name : speciesOf(closure, pcrem_closure_species_count(closure)))
        fields.push_back(readSpecies(mesh, name));
    shares.measureAll(fields);
    foldEverywhere(closure, fields);
    fields.resize(static_cast<label>(pcrem_closure_retained_count(closure)));
    shares.measureRetained(fields);
    return fields;
}

//- In warm cells these hold little but the closure's error, which would set the limiter at random.
wordList retainedTraces(const Closure &closure) {
    Handle<pcrem_table, pcrem_table_destroy> table;
    check(pcrem_closure_describe(closure, table.output()));
    const int64_t peak = pcrem_table_find_column(table, "peak");
    wordList traces;
    for (int64_t k = 0; k < pcrem_closure_retained_count(closure); k++)
        if (pcrem_table_number(table, k, peak) < traceFraction)
            traces.append(pcrem_closure_species_name(closure, k));
    return traces;
}

bool hasEverySpecies(const fvMesh &mesh, const Closure &closure) {
    const wordList species = speciesOf(closure, pcrem_closure_species_count(closure));
    return std::ranges::all_of(
        species, [&](const word &name) { return isFile(mesh.time().timePath() / name); });
}

//- One time gives a noisy measure, so take in those just before, if they have the same mesh.
void measureEarlierTimes(Time &runTime, const fvMesh &mesh, const Closure &closure,
                         LimiterShares &shares) {
    if (!shares.hasScheme())
        return;
    const instantList times = runTime.times();
    const label chosen = Time::findClosestTimeIndex(times, runTime.value());
    for (label i = max(chosen - nEarlierTimes, 0); i < chosen; i++) {
        runTime.setTime(times[i], i);
        if (mesh.facesInstance() == runTime.constant() && hasEverySpecies(mesh, closure))
            readAndFold(mesh, closure, shares);
    }
    runTime.setTime(times[chosen], chosen);
}

//- Append entries, which override earlier ones, so that the user's comments and includes stay.
void amend(const fileName &path, const std::string &entries) {
    OFstream file(path, IOstreamOption(), IOstreamOption::APPEND_APP);
    file << "\n// From pcremReduceCase\n" << entries.c_str();
}

void copy(const fileName &from, const fileName &to) {
    if (!cp(from, to))
        FatalErrorIn("pcremReduceCase")
            << "Cannot copy " << from << " to " << to << exit(FatalError);
}

void editDictionaries(const fileName &target, const wordList &retained, const dictionary &control) {
    OFstream(target / "constant" / "retainedSpecies")()
        << "species " << retained << ";\n\nreactions {}\n";
    amend(target / "constant" / "thermophysicalProperties",
          "foamChemistryFile \"<constant>/retainedSpecies\";\n");
    amend(target / "constant" / "chemistryProperties",
          "#remove (chemistryType pcremCoeffs)\n"
          "chemistryType { solver pcrem; }\n"
          "pcremCoeffs\n{\n    closure \"<constant>/closure.npz\";\n}\n");
    auto libraries = control.getOrDefault<fileNameList>("libs", fileNameList());
    if (!libraries.found("libpcremFoam.so") && !libraries.found("pcremFoam"))
        libraries.append("libpcremFoam.so");
    OStringStream entries;
    entries << "libs " << flatOutput(libraries) << ";\nstartFrom latestTime;\n";
    amend(target / "system" / "controlDict", entries.str());
}

} // namespace

int main(int argc, char *argv[]) {
    argList::addNote("Copy one time of a detailed case, by default its last, to a new case that"
                     " transports a closure's species alone");
    argList::noParallel();
    argList::noFunctionObjects();
    timeSelector::addOptions_singleTime();
    argList::addArgument("closure", "A file from pcrem closure");
    argList::addArgument("directory", "For the new case; it must not exist");
    const argList args(argc, argv);
    Time runTime(Time::controlDictName, args, false, false);
    const instantList times = runTime.times();
    runTime.setTime(times.last(), times.size() - 1);
    timeSelector::setTimeIfPresent(runTime, args);
    const fvMesh mesh(
        IOobject(polyMesh::defaultRegion, runTime.timeName(), runTime, IOobject::MUST_READ));

    const auto path = args.get<fileName>(1), target = args.get<fileName>(2);
    const fileName unfinished = target + ".unfinished";
    for (const fileName &directory : {target, unfinished})
        if (exists(directory))
            FatalErrorIn("pcremReduceCase") << directory << " exists already" << exit(FatalError);
    Closure closure;
    check(pcrem_closure_load(path.c_str(), closure.output()));
    const wordList species = speciesOf(closure, pcrem_closure_species_count(closure));
    const wordList retained = speciesOf(closure, pcrem_closure_retained_count(closure));
    const IOdictionary thermo(
        IOobject("thermophysicalProperties", runTime.constant(), mesh, IOobject::MUST_READ));
    if (thermo.getOrDefault<word>("chemistryReader", "") != "foamChemistryReader")
        FatalErrorIn("pcremReduceCase")
            << "The case must use foamChemistryReader; chemkinToFoam writes its files"
            << exit(FatalError);
    IFstream reactions(thermo.get<fileName>("foamChemistryFile").expand());
    matchSpecies(species, dictionary(reactions).get<wordList>("species"), path);
    LimiterShares shares(mesh, retainedTraces(closure));
    measureEarlierTimes(runTime, mesh, closure, shares);
    const PtrList<volScalarField> fields = readAndFold(mesh, closure, shares);

    mkDir(unfinished);
    for (const word &directory : {word("constant"), word("system"), runTime.timeName()})
        copy(runTime.path() / directory, unfinished);
    // fireFoam reads its hydrostatic pressure from the first time, wherever it starts.
    if (runTime.timeName() != "0" && isDir(runTime.path() / "0"))
        copy(runTime.path() / "0", unfinished);
    copy(path, unfinished / "constant" / "closure.npz");
    forAll (species, k) {
        const fileName file = unfinished / runTime.timeName() / species[k];
        rm(file);
        if (k >= retained.size())
            continue;
        OFstream stream(file, IOstreamOption(runTime.writeFormat()));
        fields[k].writeHeader(stream);
        fields[k].writeData(stream);
    }
    editDictionaries(unfinished, retained, runTime.controlDict());
    if (const string entry = shares.entry(); !entry.empty())
        amend(unfinished / "system" / "fvSchemes", entry);
    if (!mv(unfinished, target))
        FatalErrorIn("pcremReduceCase") << "Cannot make " << target << exit(FatalError);
    Info << "Wrote " << target << " at time " << runTime.timeName() << ", with " << retained.size()
         << " of the " << species.size() << " species" << endl;
    return 0;
}
