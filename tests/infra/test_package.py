import ast
import sys
import zipfile
from importlib.metadata import packages_distributions

import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from chalicelib.engine import build
from infra import ROOT, DeployError, bundle
from infra.elf import check_libraries, fault_in

X86_64 = b"\x7fELF\x02\x01\x01".ljust(16, b"\0") + b"\x03\x00\x3e\x00"
AARCH64 = X86_64[:18] + b"\xb7\x00"


@pytest.fixture
def source(tmp_path):
    bundle.copy_source(tmp_path)
    return tmp_path


@pytest.mark.parametrize(
    ("library", "fault"),
    [
        (X86_64 + b"\0GLIBC_2.2.5\0GLIBC_2.3\0GLIBC_2.26\0", None),
        (X86_64 + b"\0GLIBC_2.3\0GLIBC_2.34\0", "it needs glibc 2.34, and Lambda has 2.26"),
        (AARCH64, "it is not a library for x86-64"),
        (b"\xcf\xfa\xed\xfe a Mac's", "it is not a 64-bit Linux library"),
        (b"", "it is not a 64-bit Linux library"),
    ],
)
def test_a_library_must_fit_lambdas_processor_and_glibc(library, fault):
    assert fault_in(library, (2, 26)) == fault


def test_a_library_that_does_not_fit_fails_the_build_by_name(tmp_path):
    (tmp_path / "wheel.libs").mkdir()
    (tmp_path / "wheel.libs/libz.so.1").write_bytes(AARCH64)
    with pytest.raises(DeployError, match=r"libz\.so\.1 would not load on Lambda"):
        check_libraries(tmp_path, (2, 26))


def test_the_python_search_and_this_machines_kernel_stay_behind_and_the_data_goes(source):
    package = source / "chalicelib"
    assert all((ROOT / "chalicelib" / name).exists() and not (package / name).exists() for name in bundle.LEFT_OUT)
    assert not list(source.rglob("libkernel*"))
    assert build.source_digest(build.kernels_in(package / "engine")) == build.source_digest()
    assert (package / "engine/kings_court/network.bin").exists()
    assert list((package / "features/mail/templates").iterdir())


def test_whatever_is_imported_on_lambda_however_lazily_is_there(source):
    lines = [line for line in (ROOT / "requirements.txt").read_text().splitlines() if not line.startswith("#")]
    shipped = {Requirement(line).name for line in lines}
    there = {name for name, owners in packages_distributions().items() if shipped & set(map(canonicalize_name, owners))}
    there |= {*sys.stdlib_module_names, "boto3", "botocore", "chalice", "chalicelib"}
    missing = set()
    for path in source.rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_text())):
            names = [alias.name for alias in node.names] if isinstance(node, ast.Import) else []
            names += [node.module] if isinstance(node, ast.ImportFrom) and not node.level else []
            tops = {name.partition(".")[0] for name in names if not name.startswith("mypy_boto3")}
            missing |= {(path.name, top) for top in tops - there}
    assert missing == set()


def test_the_same_files_make_the_same_zip_that_lambda_may_read(tmp_path):
    for name in ("one", "two"):
        (tmp_path / name).mkdir()
        (tmp_path / name / "app.py").write_text("x = 1")
        (tmp_path / name / "app.py").chmod(0o600)
        bundle.add_bytecode(tmp_path / name)
        bundle.write_zip(tmp_path / name, tmp_path / f"{name}.zip")
    assert (tmp_path / "one.zip").read_bytes() == (tmp_path / "two.zip").read_bytes()
    with zipfile.ZipFile(tmp_path / "one.zip") as archive:
        assert [entry.external_attr >> 16 & 0o777 for entry in archive.infolist()] == [0o644, 0o644]
