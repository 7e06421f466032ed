//! Where text, attributes and declarations lie in each kind of file.
