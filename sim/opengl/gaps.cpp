// The runtime wants to find these, and calls them only for textures and renderbuffers.

#include "sim/machine/export.h"

HIPSIM_GAP(glBindRenderbuffer)
HIPSIM_GAP(glBindTexture)
HIPSIM_GAP(glClientWaitSync)
HIPSIM_GAP(glGenTextures)
HIPSIM_GAP(glGetIntegerv)
HIPSIM_GAP(glGetRenderbufferParameterivEXT)
HIPSIM_GAP(glGetTexLevelParameteriv)
HIPSIM_GAP(glGetTexParameteriv)
HIPSIM_GAP(glIsRenderbufferEXT)
HIPSIM_GAP(glIsTexture)
