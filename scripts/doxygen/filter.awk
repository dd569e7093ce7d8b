# Rewrites a public header for Doxygen, and keeps its lines about where they were:
#
# - The `//` comment that opens the file becomes the file's description.
# - An example that is indented within a comment becomes a block of code.
# - A `//` comment among a class's public members becomes the heading of a section.
# - Friends, private bases and definitions of what is in `detail` go, and so does `detail::` in a signature.

# Prints a line. A blank one is left out for each line that was added.
function emit(line) {
  if (line == "" && added > 0) added--
  else print line
}

function is_example(i) { return i >= 1 && i <= count && text[i] ~ /^   / }

function prose(line) {
  if (line !~ /`<tickwork/) gsub(/<tickwork\/[a-z_\/0-9]*\.hpp>/, "`&`", line)
  return line
}

function print_comment(    i, line, in_code) {
  for (i = 1; i <= count; i++) {
    line = is_example(i) ? substr(text[i], 3) : prose(text[i])
    if (!in_code && is_example(i)) {
      print "/// @code{.cpp}"
      added++
      in_code = 1
    }
    print "///" line
    if (in_code && !is_example(i + 1) && !(text[i + 1] == "" && is_example(i + 2))) {
      print "/// @endcode"
      added++
      in_code = 0
    }
  }
}

function close_section() {
  if (section != "") printf "/** @} */ "
  section = ""
}

# Its first sentence is the heading. A section ends at a blank line, unless one follows its comment.
function open_section(    i, all, stop) {
  close_section()
  for (i = 1; i <= count; i++) all = all text[i]
  stop = index(all " ", ". ")
  if (stop == 0) stop = length(all) + 1
  print "/** @name" substr(all, 1, stop - 1)
  print prose(substr(all, stop + 1)) " @{ */"
  added += 2 - count
  section = $0 == "" ? "long" : "short"
}

function end_comment() {
  if (kind == "file") {
    print "/// @file"
    added++
  }
  if (kind == "section") open_section()
  else print_comment()
  if (kind == "file") print "" # Or it would run into the next comment.
  kind = ""
  count = 0
  split("", text)
}

function keep(new_kind) {
  if (kind != "" && kind != new_kind) end_comment()
  kind = new_kind
  text[++count] = $0
  sub(/^ *\/\/\/?/, "", text[count])
}

/^ *\/\/ (NOLINT|clang-format)/ { $0 = "" }
!in_body && /^\/\/( |$)/ { keep("file"); next }
/^ *\/\/\/( |$)/ { keep("declaration"); next }
is_public && /^  \/\/( |$)/ { keep("section"); next }

kind != "" { end_comment() }
$0 != "" && $0 != "#pragma once" { in_body = 1 }

/^(};| private:| protected:)/ || ($0 == "" && section == "short") { close_section() }
/^(struct .*\{$| public:)/ { is_public = 1 }
/^(};| private:| protected:)/ { is_public = 0 }

/^(inline [^(=]* detail::[a-z_]+[(<]|template <>$)/ { in_definition = 1 }
in_definition {
  in_definition = $0 !~ /^([^ ].*)?[;}]$/
  $0 = ""
}
/^ +friend .*;$/ && !/operator/ { $0 = "" }
/^class / { sub(/ : detail::[A-Za-z]+/, "") }
/^( |using |template <[^>]|#define )/ { gsub(/(::tw::)?detail::/, "") }

{ emit($0) }

END { if (kind != "") end_comment() }
