// The runtime shares nothing unless it finds these, but needs none of them for a buffer.

#include "sim/machine/export.h"

HIPSIM_GAP(glBindRenderbuffer)
HIPSIM_GAP(glBindTexture)
HIPSIM_GAP(glCheckFramebufferStatusEXT)
HIPSIM_GAP(glClientWaitSync)
HIPSIM_GAP(glDeleteBuffers)
HIPSIM_GAP(glDrawPixels)
HIPSIM_GAP(glGenTextures)
HIPSIM_GAP(glGetIntegerv)
HIPSIM_GAP(glGetRenderbufferParameterivEXT)
HIPSIM_GAP(glGetString)
HIPSIM_GAP(glGetTexImage)
HIPSIM_GAP(glGetTexLevelParameteriv)
HIPSIM_GAP(glGetTexParameteriv)
HIPSIM_GAP(glIsRenderbufferEXT)
HIPSIM_GAP(glIsTexture)
HIPSIM_GAP(glMapBuffer)
HIPSIM_GAP(glReadPixels)
HIPSIM_GAP(glTexImage2D)
HIPSIM_GAP(glTexImage3D)
HIPSIM_GAP(glUnmapBuffer)
