package widget_test

import (
	"slices"
	"strconv"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"noughts/bots"
	"noughts/bots/ui/callback"
	"noughts/bots/ui/widget"
)

var menuContext = widget.MenuContext{Owner: "web:0", Limits: bots.Limits{MaxButtonColumns: 5, MaxButtonRows: 3, CanDisableButtons: true}}

func parseRoutes(t *testing.T, row widget.Row) (routes []callback.Route) {
	t.Helper()
	for _, button := range row {
		route, ownerHash, ok := callback.ParseRoute(button.Data)
		require.True(t, ok, button.Data)
		require.Equal(t, callback.ComputeShortHash(menuContext.Owner), ownerHash)
		routes = append(routes, route)
	}
	return routes
}

func renderNumberedList(itemCount, pageIndex int) bots.Screen {
	list := widget.List{Columns: 2, Route: callback.Route{Page: callback.PagePersonas, PageIndex: pageIndex}, BackRoute: widget.HomeRoute}
	for i := range itemCount {
		list.Items = append(list.Items, menuContext.NewButton(strconv.Itoa(i), callback.Route{Page: callback.PageUsePersona, IntArg: i}))
	}
	return menuContext.RenderList(list)
}

func TestRenderListAddsColumnToAvoidSecondPage(t *testing.T) {
	screen := renderNumberedList(6, 0)
	require.Len(t, screen.Buttons, 3)
	assert.Len(t, screen.Buttons[0], 3)
	assert.NotContains(t, screen.Text.String(), "Page")
}

func TestRenderListClampsPageIndexAndWrapsAround(t *testing.T) {
	screen := renderNumberedList(9, 99)
	require.Len(t, screen.Buttons, 2)
	assert.Contains(t, screen.Text.String(), "Page 3 of 3")
	assert.Equal(t, "8", screen.Buttons[0][0].Label)
	routes := parseRoutes(t, screen.Buttons[1])
	assert.Equal(t, []int{1, 0}, []int{routes[0].PageIndex, routes[1].PageIndex})
}

func TestNewPagerDisablesButtonsForCurrentIndex(t *testing.T) {
	route := callback.Route{Page: callback.PageReplay}
	assert.Nil(t, menuContext.NewPager(0, 0, route.WithIntArg))
	pager := menuContext.NewPager(0, 5, route.WithIntArg)
	assert.Equal(t, []callback.Route{route, route, route.WithIntArg(1), route.WithIntArg(5)}, parseRoutes(t, pager))
	assert.Equal(t, []bool{true, true, false, false}, []bool{pager[0].Disabled, pager[1].Disabled, pager[2].Disabled, pager[3].Disabled})
}

func TestNewScreenMakesDuplicateButtonDataUnique(t *testing.T) {
	buttons := slices.Concat(menuContext.RenderSubmenu(nil, widget.HomeRoute).Buttons...)
	assert.Equal(t, []callback.Route{widget.HomeRoute, widget.HomeRoute}, parseRoutes(t, buttons))
	assert.NotEqual(t, buttons[0].Data, buttons[1].Data)
}
