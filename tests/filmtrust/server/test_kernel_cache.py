import os
import shutil
from pathlib import Path

import pytest

from filmtrust.server.kernel_cache import drop_damaged_kernels
from recommend.engine.precompile import compile_kernels

DAMAGE = {
    "emptied": lambda whole: b"",
    "cut short": lambda whole: whole[: len(whole) // 2],
    "zeroed": lambda whole: bytes(len(whole)),
    "claims a huge length": lambda whole: b"\x8e" + b"\x7f" * 8,
}


@pytest.mark.parametrize("damage", DAMAGE)
@pytest.mark.parametrize("pattern", ["*.nbi", "*.nbc"])
def test_only_damaged_kernels_are_dropped(monkeypatch, tmp_path, pattern, damage):
    compile_kernels()
    real = next(Path(os.environ["NUMBA_CACHE_DIR"]).rglob(pattern))
    shutil.copy(real, tmp_path)
    (tmp_path / f"damaged{real.suffix}").write_bytes(DAMAGE[damage](real.read_bytes()))
    monkeypatch.setenv("NUMBA_CACHE_DIR", str(tmp_path))
    drop_damaged_kernels()
    assert [path.name for path in tmp_path.iterdir()] == [real.name]
