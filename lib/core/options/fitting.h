/* The options of the PCA, training, ranking and candidates. */
#ifndef PCR_CORE_OPTIONS_FITTING_H
#define PCR_CORE_OPTIONS_FITTING_H

/* clang-format off */
#define PCR_FITTING_OPTIONS(X) \
    X(VARIABLES, "variables", NAMES, 0, 0, "", "", \
      "The state's columns, or mm17. By default T and every species.") \
    X(SCALING, "scaling", CHOICE, 0, 0, \
      "-1to1|0to1|none|auto|std|pareto|variance|vast|vast_2|vast_3|vast_4|range|level|max|median|" \
      "poisson|l2-norm", "-1to1", \
      "How each variable is centred and scaled before the PCA.") \
    X(RECENTER, "recenter", CHOICE, 0, 0, "false|true", "true", \
      "Subtract the mean after a scaling that centres elsewhere (-1to1, 0to1).") \
    X(TRACE, "trace", NUMBER, 0, 1, "", "", \
      "The PCA damps species whose mass fraction varies by less. By default 1e-4 in a state of " \
      "over 20 variables, and else 0.") \
    X(STIFFNESS, "stiffness", NUMBER, 0, 1e30, "", "", \
      "The PCA damps species whose source, for their range, is over this many times T's. By " \
      "default 40 in a state of over 20 variables, and else 0, which damps none.") \
    X(CONSERVED, "conserved", NAMES, 0, 0, "", "", \
      "Variables without a source, such as the mixture fraction, to be the first PCs by themselves.") \
    X(PCS, "pcs", INTEGER, 1, 4096, "", "", \
      "Components to keep. By default as many as the option variance needs.") \
    X(VARIANCE, "variance", NUMBER, 1e-6, 1, "", "0.999", \
      "The share of the variance to keep, if pcs is not set.") \
    X(SPLIT, "split", CHOICE, 0, 0, "random|time|order|case", "", \
      "Hold out rows at random, the last times, the last rows, or whole cases. By default cases " \
      "if there are 10, or else times if there are 25 snapshots, or else rows at random.") \
    X(TEST_SHARE, "test_share", NUMBER, 0.001, 0.9, "", "", \
      "The share held out. By default 0.2, but 0.4 at random in the paper's recipe.") \
    X(VALIDATION_SHARE, "validation_share", NUMBER, 0.001, 0.5, "", "0.1", \
      "The share of all rows that steers early stopping, drawn from those not held out.") \
    X(RECIPE, "recipe", CHOICE, 0, 0, "default|paper", "default", \
      "Sets the defaults of the training options.") \
    X(EXTRA, "extra", NAMES, 0, 0, "", "", \
      "Further columns to learn, such as density or heat release.") \
    X(RETRIEVE, "retrieve", NAMES, 0, 0, "", "", \
      "Species outside the state to learn.") \
    X(RELAXATION_TIME, "relaxation_time", NUMBER, 1e-12, 1e6, "", "", \
      "For PC transport: the sources also return stray cells to the data in this time, in s.") \
    X(HIDDEN, "hidden", INTEGERS, 1, 1024, "", "18,18", \
      "Widths of the hidden layers.") \
    X(SOURCE_HIDDEN, "source_hidden", INTEGERS, 1, 1024, "", "", \
      "Widths for the PC sources. By default hidden if that is set, or else by recipe.") \
    X(ACTIVATIONS, "activations", NAMES, 0, 0, "", "swish,tanh", \
      "swish, tanh, sigmoid, relu or linear for each hidden layer; the first repeats to fill.") \
    X(OUTPUTS, "outputs", INTEGER, 1, 1024, "", "1", \
      "Targets of one kind that share a network.") \
    X(LOSS, "loss", CHOICE, 0, 0, "huber|squared", "huber", \
      "The loss that training minimises.") \
    X(HUBER_DELTA, "huber_delta", NUMBER, 1e-6, 1e6, "", "", \
      "Where the Huber loss turns linear. By recipe.") \
    X(OPTIMIZER, "optimizer", CHOICE, 0, 0, "adam|soap", "", \
      "Adam, or Adam in the eigenbasis of each layer's gradients. By recipe.") \
    X(LEARNING_RATE, "learning_rate", NUMBER, 1e-9, 1e30, "", "", \
      "The peak learning rate. By recipe.") \
    X(BATCH, "batch", INTEGER, 1, 1e6, "", "", \
      "Rows per step. By recipe.") \
    X(STEPS, "steps", INTEGER, 1, 1e9, "", "", \
      "The most steps to take. By recipe and the number of rows.") \
    X(PATIENCE, "patience", INTEGER, 1, 1e6, "", "", \
      "Stop a network once its validation loss has risen this many times. By recipe.") \
    X(IMPORTED_UNITS, "imported_units", CHOICE, 0, 0, "physical|scaled", "physical", \
      "Whether imported networks give SI units, or [-1, 1] over each target's range in the data.") \
    X(PERTURBATION, "perturbation", NUMBER, 1e-4, 0.5, "", "0.05", \
      "The share by which the sensitivity changes each variable, up and down.") \
    X(PERTURB_BY, "perturb_by", CHOICE, 0, 0, "value|range", "value", \
      "Whether that is a share of the variable's value or of its range.") \
    X(SENSITIVITY_ROWS, "sensitivity_rows", INTEGER, 1, 1e12, "", "", \
      "Rows sampled for the sensitivity. By default 20,000, falling to 1,000 in large states.") \
    X(WEIGHTS, "weights", NAMES, 0, 0, "", "", \
      "Weights in the ranking, as target=weight. Others weigh 1; a diffusion matrix 1 in all.") \
    X(STABILITY_RUNS, "stability_runs", INTEGER, 0, 100, "", "2", \
      "Further ensembles to train, with other seeds, to see how stable the ranks are.") \
    X(TOPOLOGY, "topology", TEXT, 0, 0, "", "", \
      "A file of global reactions, a mechanism, or mm17, the default for its 17 species.") \
    X(KEEP, "keep", INTEGERS, 1, 1e6, "", "", \
      "A candidate for each count of species. With no other, the last 1, 2 and 4 are dropped, " \
      "or in a state of over 20 variables keep_share is 0.999, 0.99 and 0.95.") \
    X(KEEP_SHARE, "keep_share", NUMBERS, 1e-6, 1, "", "", \
      "A candidate for each cumulative share of importance.") \
    X(DROP, "drop", NAMES, 0, 0, "", "", \
      "A candidate without these species; a semicolon starts another.") \
    X(FUEL, "fuel", NAMES, 0, 0, "", "", \
      "The species of the fuel, never dropped. By default the most abundant that can burn.") \
    X(PROTECT, "protect", NAMES, 0, 0, "", "", \
      "Species never to drop, besides the fuel and the oxidiser.") \
    X(REFIT, "refit", CHOICE, 0, 0, "false|true", "true", \
      "Refit each candidate on its retained variables and save its model.") \
    X(MAP_TIME, "map_time", NUMBER, -1e30, 1e30, "", "", \
      "The report maps the time nearest to this. By default the last that has many rows.")
/* clang-format on */

#endif
