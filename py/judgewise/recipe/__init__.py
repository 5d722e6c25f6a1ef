"""The Recipe, which is the whole reading of some files, and the choices that make one."""
