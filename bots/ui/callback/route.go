package callback

import (
	"crypto/sha256"
	"encoding/base64"
	"strconv"
	"strings"

	"noughts/bots"
	"noughts/engine/match"
)

// Page identifies a menu screen, or an operation that ends by showing one.
type Page string

// The pages that show a screen.
const (
	PageHome                 Page = "home"
	PageFieldValues          Page = "list"
	PagePersonas             Page = "users"
	PageDeletablePersonas    Page = "prune"
	PageConfirmDeletePersona Page = "unuser?"
	PagePlayerStats          Page = "player"
	PageConfirmReset         Page = "reset?"
	PageHistory              Page = "history"
	PageReplay               Page = "replay"
	PageReview               Page = "review"
	PageLeaderboard          Page = "top"
	PageLeaderboardGames     Page = "tops"
	PageLiveGames            Page = "games"
	PageAllLiveGames         Page = "allgames"
	PageSettings             Page = "settings"
	PageBlockedPlayers       Page = "blocked"
	PageRecentOpponents      Page = "met"
	PageCommunity            Page = "rules"
	PageChannels             Page = "places"
	PageRoles                Page = "roles"
	PagePrivacy              Page = "privacy"
	PageConfirmErase         Page = "erase?"
)

// The pages that perform an operation.
const (
	PageSetField         Page = "set"
	PagePickOpponent     Page = "friend"
	PageStartGame        Page = "play"
	PageUsePersona       Page = "user"
	PageAddPersona       Page = "newuser"
	PageDeletePersona    Page = "unuser"
	PageFindPlayer       Page = "find"
	PageResetScores      Page = "reset"
	PageShareReplay      Page = "share"
	PageBlock            Page = "block"
	PageUnblock          Page = "unblock"
	PageAllowChannel     Page = "place"
	PageRemoveChannel    Page = "unplace"
	PageAllowAllChannels Page = "anywhere"
	PageAllowRole        Page = "role"
	PageRemoveRole       Page = "unrole"
	PageAllowEveryone    Page = "everyone"
	PageAllowAdminsOnly  Page = "admins"
	PageExportData       Page = "export"
	PageEraseData        Page = "erase"
)

// Route is the data of a menu button. Like an Action, it is untrusted.
type Route struct {
	Page  Page
	Field FieldName
	// StringArg is the ID of the value, match, game or list entry that the button selects.
	StringArg string
	// IntArg is a persona ID, a turn, or a position in a list that counts from 1.
	IntArg int
	// PageIndex is the zero-based page of a paginated list.
	PageIndex int
	// IsGlobal selects the global scope instead of the current community.
	IsGlobal bool
}

const (
	// RoutePrefix starts the data of every Route.
	RoutePrefix = "m."
	// DuplicateSuffix makes the data of buttons with the same route unique within a screen. ParseRoute ignores it.
	DuplicateSuffix = "~"
)

// ComputeShortHash returns an 8-character hash that represents an id of any length in button data.
func ComputeShortHash[ID ~string](id ID) string {
	digest := sha256.Sum256([]byte(id))
	return base64.RawURLEncoding.EncodeToString(digest[:6])
}

// Encode returns the button data for r. ownerHash is the short hash of the menu owner's ID.
func (r Route) Encode(ownerHash string) bots.ButtonData {
	fields := []string{ownerHash, string(r.Page), string(r.Field), r.StringArg, "", "", ""}
	if r.IntArg != 0 {
		fields[4] = strconv.Itoa(r.IntArg)
	}
	if r.PageIndex != 0 {
		fields[5] = strconv.Itoa(r.PageIndex)
	}
	if r.IsGlobal {
		fields[6] = "g"
	}
	return bots.ButtonData(RoutePrefix + strings.TrimRight(strings.Join(fields, "."), "."))
}

// ParseRoute accepts only data that Encode can return and that fits in maxDataSize.
func ParseRoute(data bots.ButtonData) (route Route, ownerHash string, ok bool) {
	encoded, isRoute := strings.CutPrefix(string(data), RoutePrefix)
	if !isRoute || len(data) > maxDataSize {
		return Route{}, "", false
	}
	encoded = strings.TrimRight(encoded, DuplicateSuffix)
	var fields [7]string
	copy(fields[:], strings.SplitN(encoded, ".", len(fields)))
	// A field that does not parse fails the round-trip comparison below.
	intArg, _ := strconv.ParseInt(fields[4], 10, 32)
	pageIndex, _ := strconv.ParseUint(fields[5], 10, 24)
	route = Route{Page(fields[1]), FieldName(fields[2]), fields[3], int(intArg), int(pageIndex), fields[6] != ""}
	return route, fields[0], route.Page != "" && string(route.Encode(fields[0])) == RoutePrefix+encoded
}

// FieldName identifies a match option or a setting in button data and in catalog keys.
type FieldName string

// The fields of the home page, of the user's settings and of a community's settings.
const (
	FieldGame         FieldName = "game"
	FieldOpponent     FieldName = "opponent"
	FieldSide         FieldName = "side"
	FieldClock        FieldName = "clock"
	FieldAugmentation FieldName = "coach"
	FieldAugmentor    FieldName = "augmentor"

	FieldQuickMoves  FieldName = "quick"
	FieldPictures    FieldName = "pictures"
	FieldTheme       FieldName = "theme"
	FieldListed      FieldName = "listed"
	FieldChallengers FieldName = "challengers"
	FieldLanguage    FieldName = "language"

	FieldDefaultTheme  FieldName = "usualtheme"
	FieldDefaultGame   FieldName = "usualgame"
	FieldDefaultClock  FieldName = "usualclock"
	FieldCooldown      FieldName = "cooldown"
	FieldBoardLanguage FieldName = "boardlanguage"
)

// MatchID returns the match of a route to PageReplay, PageReview or PageShareReplay, or zero if StringArg is malformed.
func (r Route) MatchID() match.ID {
	id, _ := strconv.ParseUint(r.StringArg, idBase, 63)
	return match.ID(id)
}

// EncodeMatchID returns id as the StringArg of a Route. Route.MatchID is its inverse.
func EncodeMatchID(id match.ID) string { return strconv.FormatInt(int64(id), idBase) }

// WithIntArg returns a copy of r with the given IntArg.
func (r Route) WithIntArg(intArg int) Route {
	r.IntArg = intArg
	return r
}
