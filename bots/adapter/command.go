// Package adapter holds the code that the platform adapters share.
package adapter

import (
	"strings"
	"unicode"

	"noughts/bots"
)

// ParseCommand parses "/Name@bot word @handle". botUsername is the @bot suffix, or empty. If text is not a command,
// command.Name is empty.
func ParseCommand(text string) (command bots.Command, botUsername string) {
	words := splitFields(text)
	if len(words) == 0 || !strings.HasPrefix(words[0], "/") {
		return bots.Command{}, ""
	}
	name, botUsername, _ := strings.Cut(words[0][1:], "@")
	command.Name = bots.CommandName(strings.ToLower(name))
	command.Args, command.MentionedUsers = partitionMentions(trimPunctuation(words[1:]))
	return command, botUsername
}

// SplitWords splits plain text into words. An @handle is kept as a word.
func SplitWords(text string) []string { return trimPunctuation(splitFields(text)) }

// ParseMentions returns a Person for each @handle in text.
func ParseMentions(text string) []bots.Person {
	_, people := partitionMentions(SplitWords(text))
	return people
}

func splitFields(text string) []string {
	return strings.FieldsFunc(text, func(r rune) bool {
		// Pasted text often contains invisible format characters (category Cf).
		return unicode.IsSpace(r) || r == ',' || unicode.Is(unicode.Cf, r)
	})
}

func trimPunctuation(fields []string) (words []string) {
	for _, field := range fields {
		if word := strings.TrimRight(field, ".!?"); word != "" {
			words = append(words, word)
		}
	}
	return words
}

func partitionMentions(words []string) (otherWords []string, people []bots.Person) {
	for _, word := range words {
		if handle, isMention := strings.CutPrefix(word, "@"); isMention && handle != "" {
			people = append(people, bots.Person{Name: word, Handle: handle})
		} else {
			otherWords = append(otherWords, word)
		}
	}
	return otherWords, people
}
