fitting_sources += files('builder.c', 'chemkin_reactions.c', 'chemkin_read.c', 'chemkin_species.c',
                         'chemkin_write.c', 'chemkin_write_species.c', 'draft.c',
                         'equation.c', 'fuel.c', 'load.c', 'mechanism.c', 'reaction.c',
                         'restrict.c', 'review.c', 'save.c', 'scan.c', 'species_name.c',
                         'twins.c', 'units.c', 'yaml_reactions.c',
                         'yaml_read.c', 'yaml_species.c', 'yaml_tree.c', 'yaml_units.c',
                         'yaml_write.c')
