"""What each system must be told, so that it lists the app and opens documents with it."""

import re
from collections.abc import Sequence
from pathlib import Path

NAME = "searchscope"
MIME_TYPE = "application/x-searchscope"
_DOCUMENT = "Searchscope document"

MIME_PACKAGE = f"""<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="{MIME_TYPE}">
    <comment>{_DOCUMENT}</comment>
    <sub-class-of type="text/plain"/>
    <icon name="{NAME}"/>
    <glob pattern="*.{NAME}"/>
  </mime-type>
</mime-info>
"""


def desktop_entry(command: Sequence[str], fields: str = "%f") -> str:
    return f"""[Desktop Entry]
Type=Application
Name=Searchscope
Comment=See how AI search works
Exec={" ".join(map(_exec_word, command))} {fields}
Icon={NAME}
Terminal=false
Categories=Education;ComputerScience;
MimeType={MIME_TYPE};
StartupWMClass=Searchscope
"""


def portable_entry(program: str) -> str:
    """For the program in the entry's own folder, wherever that is. A launcher may leave %k empty."""
    script = f'exec "$(dirname "${{0#entry=}}")/{program}" "$@"'
    return desktop_entry(["sh", "-c", script], "entry=%k %f")


def _exec_word(word: str) -> str:
    """The Desktop Entry Specification escapes twice: inside the quotes, and then the whole value."""
    if re.fullmatch(r"[\w/.+-]+", word):
        return word
    inside = re.sub(r'(["`$\\])', r"\\\1", word)
    return '"' + inside.replace("\\", "\\\\").replace("\n", "\\n").replace("%", "%%") + '"'


def registry_values(command: Sequence[str], icon: Path) -> dict[str, str]:
    """The default value of each key under HKEY_CURRENT_USER."""
    classes, kind = r"Software\Classes", "Searchscope.Document"
    return {
        rf"{classes}\.{NAME}": kind,
        rf"{classes}\{kind}": _DOCUMENT,
        rf"{classes}\{kind}\DefaultIcon": f"{icon},0",
        rf"{classes}\{kind}\shell\open\command": " ".join(f'"{word}"' for word in (*command, "%1")),
    }


def mac_document_types() -> dict[str, object]:
    """For Info.plist."""
    kind = f"org.{NAME}.document"
    return {
        "CFBundleDocumentTypes": [
            {
                "CFBundleTypeName": _DOCUMENT,
                "CFBundleTypeRole": "Editor",
                "LSHandlerRank": "Owner",
                "LSItemContentTypes": [kind],
            }
        ],
        "UTExportedTypeDeclarations": [
            {
                "UTTypeIdentifier": kind,
                "UTTypeDescription": _DOCUMENT,
                "UTTypeConformsTo": ["public.utf8-plain-text"],
                "UTTypeTagSpecification": {
                    "public.filename-extension": [NAME],
                    "public.mime-type": [MIME_TYPE],
                },
            }
        ],
    }
