package i18n_test

import (
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"io/fs"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"noughts/bots/ui/i18n"
)

// parseSourceFiles returns the non-test files under bots and engine, so that the tests cover new constants and keys
// automatically.
var parseSourceFiles = sync.OnceValues(func() (files []*ast.File, err error) {
	for _, root := range []string{"../../../bots", "../../../engine"} {
		if err := filepath.WalkDir(root, func(path string, _ fs.DirEntry, err error) error {
			if err != nil || !strings.HasSuffix(path, ".go") || strings.HasSuffix(path, "_test.go") {
				return err
			}
			file, err := parser.ParseFile(token.NewFileSet(), path, nil, parser.SkipObjectResolution)
			files = append(files, file)
			return err
		}); err != nil {
			return nil, err
		}
	}
	return files, nil
})

func parseStringLiteral(node ast.Node) (value string, ok bool) {
	literal, ok := node.(*ast.BasicLit)
	if !ok || literal.Kind != token.STRING {
		return "", false
	}
	value, err := strconv.Unquote(literal.Value)
	return value, err == nil
}

// findConstants returns the distinct values of the string constants that are declared with one of typeNames.
func findConstants(t *testing.T, typeNames ...string) (values []string) {
	t.Helper()
	files, err := parseSourceFiles()
	require.NoError(t, err)
	for _, file := range files {
		for node := range ast.Preorder(file) {
			spec, ok := node.(*ast.ValueSpec)
			if ok && len(spec.Values) == 1 && slices.Contains(typeNames, strings.TrimPrefix(types.ExprString(spec.Type), "match.")) {
				value, ok := parseStringLiteral(spec.Values[0])
				require.True(t, ok, "%s is not a string literal", spec.Names[0])
				values = append(values, value)
			}
		}
	}
	require.NotEmpty(t, values)
	return slices.Compact(slices.Sorted(slices.Values(values)))
}

// listLocalizingFiles returns the files of package i18n and of the packages that can hold a Localizer.
func listLocalizingFiles(t *testing.T) []*ast.File {
	t.Helper()
	files, err := parseSourceFiles()
	require.NoError(t, err)
	packageNames := map[string]bool{"i18n": true}
	for _, file := range files {
		if slices.ContainsFunc(file.Imports, func(spec *ast.ImportSpec) bool { return strings.HasPrefix(spec.Path.Value, `"noughts/bots/ui/`) }) {
			packageNames[file.Name.Name] = true
		}
	}
	return slices.DeleteFunc(slices.Clone(files), func(file *ast.File) bool { return !packageNames[file.Name.Name] })
}

func TestEveryEndingHasTemplate(t *testing.T) {
	for _, ending := range findConstants(t, "Ending") {
		assert.Contains(t, i18n.NewLocalizer().LookupGroup("ending."), ending)
	}
}

func TestEveryKeyInSourceIsInCatalog(t *testing.T) {
	type keyParameter struct {
		index  int
		prefix string
	}
	parametersByMethod := map[string][]keyParameter{
		"Lookup": {{}}, "Format": {{}}, "FormatPlural": {{}}, "FormatIf": {{index: 1}}, "Key": {{}},
		"NewLink": {{0, "link."}}, "NewPageLink": {{0, "link."}}, "NewPickerRow": {{0, "link."}},
		"RenderConfirmation": {{1, "link."}, {3, "link."}},
	}
	keyPattern := regexp.MustCompile(`^[a-z][\w.]*\w$`)
	templates := i18n.NewLocalizer().LookupGroup("")
	for _, file := range listLocalizingFiles(t) {
		for node := range ast.Preorder(file) {
			call, ok := node.(*ast.CallExpr)
			if !ok {
				continue
			}
			selector, ok := call.Fun.(*ast.SelectorExpr)
			if !ok {
				continue
			}
			for _, parameter := range parametersByMethod[selector.Sel.Name] {
				if parameter.index >= len(call.Args) {
					continue
				}
				if key, _ := parseStringLiteral(call.Args[parameter.index]); keyPattern.MatchString(key) {
					assert.NotEmpty(t, templates[parameter.prefix+key], "package %s uses missing key %s", file.Name, parameter.prefix+key)
				}
			}
		}
	}
}

// A key counts as used if a string literal equals it, or is a prefix of it that ends in a dot. An error key needs a
// constant, and a link key needs its label.
func TestEveryKeyInCatalogIsUsed(t *testing.T) {
	// The adapters read their own groups through Localizer.LookupGroup.
	literals := map[string]bool{"web.": true, "discord.": true, "telegram.": true}
	for _, file := range listLocalizingFiles(t) {
		for node := range ast.Preorder(file) {
			if value, ok := parseStringLiteral(node); ok {
				literals[value], literals["link."+value] = true, true
			}
		}
	}
	for _, value := range findConstants(t, "UserError", "IllegalMoveError") {
		literals["error."+value] = true
	}
	delete(literals, "error.")
	delete(literals, "link.")
	for key := range i18n.NewLocalizer().LookupGroup("") {
		key, _, _ = strings.Cut(key, "#")
		isUsed := literals[key]
		for i := range key {
			isUsed = isUsed || key[i] == '.' && literals[key[:i+1]]
		}
		assert.True(t, isUsed, "unused key %s", key)
	}
}
