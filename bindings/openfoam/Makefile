# Builds the plugin and pcremReduceCase in a shell where OpenFOAM's environment is loaded.
#
#   make                          against an installed libpcrem
#   make PCREM_BUILD=../../build  against a build directory
#   make install                  into FOAM_USER_LIBBIN and FOAM_USER_APPBIN

ifndef WM_PROJECT_DIR
$(error OpenFOAM's environment is not loaded)
endif

OUT ?= build

# conda-forge keeps the sources under include/.
SOURCES = $(firstword $(wildcard $(FOAM_SRC) $(WM_PROJECT_DIR)/include/OpenFOAM-*/src))
MODULES = OpenFOAM OSspecific/POSIX finiteVolume meshTools transportModels/compressible ODE \
	$(addprefix thermophysicalModels/,basic specie thermophysicalProperties reactionThermo \
	chemistryModel)

ifdef PCREM_BUILD
PCREM_FLAGS = -I../../include
PCREM_LIBS = -L$(PCREM_BUILD) -Wl,-rpath,$(abspath $(PCREM_BUILD)) -lpcrem
else
PCREM_FLAGS := $(shell pkg-config --cflags pcrem)
PCREM_LIBS := -Wl,-rpath,$(shell pkg-config --variable=libdir pcrem) $(shell pkg-config --libs pcrem)
endif

CXXFLAGS ?= -O2
FLAGS = -std=c++23 -fPIC -Wall -Wextra -DOPENFOAM=$(FOAM_API) -DWM_$(WM_PRECISION_OPTION) \
	-DWM_LABEL_SIZE=$(WM_LABEL_SIZE) -DNoRepository $(PCREM_FLAGS) \
	$(foreach module,$(MODULES),-isystem $(SOURCES)/$(module)/lnInclude)
LIBS = $(PCREM_LIBS) -L$(FOAM_LIBBIN) -Wl,-rpath,$(FOAM_LIBBIN) -Wl,--allow-shlib-undefined \
	-lfiniteVolume -lmeshTools -lOpenFOAM

.PHONY: all install flags clean

all: $(OUT)/libpcremFoam.so $(OUT)/pcremReduceCase

$(OUT)/%.o: src/%.C $(wildcard src/*.H)
	@mkdir -p $(OUT)
	$(CXX) $(FLAGS) $(CXXFLAGS) -c $< -o $@

$(OUT)/libpcremFoam.so: $(OUT)/chemistryModel.o $(OUT)/convection.o $(OUT)/thermo.o
	$(CXX) -shared $^ $(LIBS) -lchemistryModel -lreactionThermophysicalModels -o $@

$(OUT)/pcremReduceCase: $(OUT)/reduceCase.o
	$(CXX) $^ $(LIBS) -L$(FOAM_LIBBIN)/dummy -Wl,-rpath,$(FOAM_LIBBIN)/dummy -lPstream -o $@

install: all
	install -D -t $(FOAM_USER_LIBBIN) $(OUT)/libpcremFoam.so
	install -D -t $(FOAM_USER_APPBIN) $(OUT)/pcremReduceCase

flags:
	@echo $(FLAGS)

clean:
	rm -rf $(OUT)
