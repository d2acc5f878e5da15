"""Writes the files that restate the public headers: raw bindings and reference pages."""
