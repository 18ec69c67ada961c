//! Reads glTF, GLB, OBJ and STL files.
