"""Indexes that anyone can read, so that a name asked of one is no secret.

They are told by who runs them and by the first word of the host, since the same firms also host private indexes.
None is ever asked: knowing one only lets the public registry be asked in its place.
"""

import re

from verify_refs.text.normalise import word_set

# Universities and firms that copy a whole public registry.
_MIRROR_OWNERS = word_set("""
    tsinghua ustc bfsu sjtu nju zju pku sustech cernet aliyun tencent huaweicloud douban doubanio 163 baidu npmmirror
    taobao cnpmjs kakao yandex goproxy rsproxy ruby-china
""")
_MIRROR_WORDS = word_set("mirror mirrors pypi registry repo r gems ruby")
# Makers that publish their own builds, such as those for one sort of GPU.
_PUBLISHER_OWNERS = word_set("pytorch nvidia pyg dgl piwheels paddlepaddle openmmlab radeon vllm flashinfer")
_PUBLISHER_WORDS = word_set("download pypi data www wheels repo")
_UNDER_A_COUNTRY = word_set("edu com org ac co")  # as in .edu.cn
_INSIDE_A_FIRM = word_set("internal local lan corp intranet")
# CUDA's releases from 9.0 to 13.x, and ROCm's from 3 to 7. A build for PyTorch Geometric starts with PyTorch's version.
_BUILD = re.compile(
    r"(?:pt\d{2,3})?(?:cpu(?:\.cxx11\.abi)?|xpu|cu(?:9[0-2]|10[0-2]|11[0-8]|1[23]\d)|rocm[3-7](?:\.\d){1,2})"
)


def is_mirror(host: str) -> bool:
    return _is_run_by(host, _MIRROR_OWNERS, _MIRROR_WORDS)


def is_publisher(host: str) -> bool:
    return _is_run_by(host, _PUBLISHER_OWNERS, _PUBLISHER_WORDS)


def _is_run_by(host: str, owners: frozenset[str], first_words: frozenset[str]) -> bool:
    *labels, ending = host.split(".")
    if labels and labels[-1] in _UNDER_A_COUNTRY:
        labels.pop()
    if not labels or ending in _INSIDE_A_FIRM:
        return False
    return labels[-1] in owners and (len(labels) == 1 or labels[0] in first_words)


def is_known_build(build: str) -> bool:
    """Tells whether the part of a version after + names hardware or a toolkit that makers build for."""
    return bool(_BUILD.fullmatch(build))
