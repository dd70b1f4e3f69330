package main

import (
	"encoding/json"
	"fmt"
	"html"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/neonforth/neonforth/cmd/internal/notices"
	"github.com/neonforth/neonforth/cmd/internal/version"
)

const extensionName = "neonforth-" + version.Number + ".vsix"

// A .vsix is a zip archive with the extension in a folder, and these two files beside that.
const (
	vsixManifest = `<?xml version="1.0" encoding="utf-8"?>
<PackageManifest Version="2.0.0" xmlns="http://schemas.microsoft.com/developer/vsx-schema/2011">
  <Metadata>
    <Identity Language="en-US" Id="%s" Version="%s" Publisher="%s"/>
    <DisplayName>%[1]s</DisplayName>
    <Description>%[4]s</Description>
    <Properties><Property Id="Microsoft.VisualStudio.Code.Engine" Value="%s"/></Properties>
  </Metadata>
  <Installation><InstallationTarget Id="Microsoft.VisualStudio.Code"/></Installation>
  <Dependencies/>
  <Assets>
    <Asset Type="Microsoft.VisualStudio.Code.Manifest" Path="extension/package.json" Addressable="true"/>
    <Asset Type="Microsoft.VisualStudio.Services.Content.Details" Path="extension/README.md" Addressable="true"/>
  </Assets>
</PackageManifest>
`
	vsixContentTypes = `<?xml version="1.0" encoding="utf-8"?>
<Types xmlns="http://schemas.openxmlformats.org/package/2006/content-types">
  <Default Extension=".vsixmanifest" ContentType="text/xml"/>
  <Default Extension=".json" ContentType="application/json"/>
  <Default Extension=".js" ContentType="application/javascript"/>
  <Default Extension=".cjs" ContentType="application/javascript"/>
  <Default Extension=".md" ContentType="text/markdown"/>
  <Default Extension=".txt" ContentType="text/plain"/>
</Types>
`
)

// extension returns the .vsix for VS Code. Its files have a fixed date, so that the same source gives the same archive.
func (b builder) extension() ([]byte, error) {
	folder := filepath.Join(b.scratch, "extension")
	if _, err := os.Stat(filepath.Join(b.clone, "cmd", "node_modules", "vscode-languageclient")); err != nil {
		if _, err := b.run("npm", nil, "ci", "--prefix", "cmd"); err != nil {
			return nil, err
		}
	}
	bundled, err := b.run("node", nil, filepath.Join("cmd", "vscode", "build.js"), folder, version.Number)
	if err != nil {
		return nil, err
	}
	members, err := readTrees(os.DirFS(b.scratch), "extension")
	if err != nil {
		return nil, err
	}
	var libraries []notices.Library
	for library := range strings.SplitSeq(bundled, "\n") {
		libraries = append(libraries, notices.Library{Name: filepath.Base(library), Folder: library})
	}
	text, err := notices.Text("The extension", libraries)
	if err != nil {
		return nil, err
	}
	var manifest struct {
		Name, Version, Publisher, Description string
		Engines                               struct{ VSCode string }
	}
	i := slices.IndexFunc(members, func(m member) bool { return m.name == "extension/package.json" })
	if err := json.Unmarshal(members[i].content, &manifest); err != nil {
		return nil, err
	}
	identity := fmt.Appendf(nil, vsixManifest, manifest.Name, manifest.Version, manifest.Publisher, html.EscapeString(manifest.Description), manifest.Engines.VSCode)
	a := archive{zipped: true, modified: time.Date(2000, 1, 1, 0, 0, 0, 0, time.UTC), members: append(members,
		member{"extension/NOTICES.txt", 0o644, []byte(text)},
		member{"extension.vsixmanifest", 0o644, identity},
		member{"[Content_Types].xml", 0o644, []byte(vsixContentTypes)},
	)}
	_, content, err := a.pack()
	return content, err
}
