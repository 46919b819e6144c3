"""Which files exist and which git would commit: on disk, in an editor's buffers or at a revision.

A path here is absolute, uses `/` on every system and never ends in one, so the file system's root is "".
"""
