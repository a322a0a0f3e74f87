"""The files that the macOS bundle opens, as keys of its Info.plist."""

from engine.formats.file_kinds import OWN_SUFFIX

OWN_TYPE = "app.duelsheet.file"

_NAME = "Duel Sheet file"
# Offered under Open With. The Finder prefers any program that ranks higher.
_OTHERS: dict[str, dict[str, object]] = {
    "JSON file": {"LSItemContentTypes": ["public.json"]},
    "PDF record": {"LSItemContentTypes": ["com.adobe.pdf"]},
    "TOML file": {"CFBundleTypeExtensions": ["toml"]},  # by its suffix, as programs differ on its type's name
}


def document_types(icon_name: str) -> dict[str, list[dict[str, object]]]:
    def opened(name: str, rank: str) -> dict[str, object]:
        return {"CFBundleTypeName": name, "CFBundleTypeRole": "Viewer", "LSHandlerRank": rank}

    own = opened(_NAME, "Owner") | {"LSItemContentTypes": [OWN_TYPE], "CFBundleTypeIconFile": icon_name}
    exported: dict[str, object] = {
        "UTTypeIdentifier": OWN_TYPE,
        "UTTypeDescription": _NAME,
        "UTTypeConformsTo": ["public.text", "public.data"],
        "UTTypeIconFile": icon_name,
        "UTTypeTagSpecification": {"public.filename-extension": [OWN_SUFFIX.removeprefix(".")]},
    }
    return {
        "CFBundleDocumentTypes": [own, *(opened(name, "Alternate") | files for name, files in _OTHERS.items())],
        "UTExportedTypeDeclarations": [exported],
    }
