"""Imitates a default Docker container, for the calling process and its children only."""

import ctypes
import errno

ALLOW, ERRNO, MASKED_EQUAL = 0x7FFF0000, 0x00050000, 7
CLONE_NEWNS = 0x00020000
SECCOMP = ctypes.CDLL("libseccomp.so.2")
SECCOMP.seccomp_init.restype = ctypes.c_void_p


class Comparison(ctypes.Structure):
    _fields_ = [("argument", ctypes.c_uint), ("operator", ctypes.c_int),
                ("mask", ctypes.c_uint64), ("value", ctypes.c_uint64)]


def without_namespaces_or_landlock():
    context = ctypes.c_void_p(SECCOMP.seccomp_init(ALLOW))
    new_namespace = Comparison(0, MASKED_EQUAL, CLONE_NEWNS, CLONE_NEWNS)
    for call, error, conditions in [(b"unshare", errno.EPERM, 0), (b"clone", errno.EPERM, 1),
                                    (b"clone3", errno.ENOSYS, 0), (b"personality", errno.EPERM, 0),
                                    (b"landlock_create_ruleset", errno.ENOSYS, 0)]:
        assert SECCOMP.seccomp_rule_add_array(context, ERRNO | error,
                                              SECCOMP.seccomp_syscall_resolve_name(call),
                                              conditions, ctypes.byref(new_namespace)) == 0
    assert SECCOMP.seccomp_load(context) == 0
