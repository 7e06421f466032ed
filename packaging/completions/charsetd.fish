# Print an optspec for argparse to handle cmd's options that are independent of any subcommand.
function __fish_charsetd_global_optspecs
    string join \n h/help V/version
end

function __fish_charsetd_needs_command
    # Figure out if the current invocation already has a command.
    set -l cmd (commandline -opc)
    set -e cmd[1]
    argparse -s (__fish_charsetd_global_optspecs) -- $cmd 2>/dev/null
    or return
    if set -q argv[1]
        # Also print the command, so this can be used to figure out what it is.
        echo $argv[1]
        return 1
    end
    return 0
end

function __fish_charsetd_using_subcommand
    set -l cmd (__fish_charsetd_needs_command)
    test -z "$cmd"
    and return 1
    contains -- $cmd[1] $argv
end

complete -c charsetd -n "__fish_charsetd_needs_command" -s h -l help -d 'Print help'
complete -c charsetd -n "__fish_charsetd_needs_command" -s V -l version -d 'Print version'
complete -c charsetd -n "__fish_charsetd_needs_command" -f -a "run" -d 'Serve hot folders'
complete -c charsetd -n "__fish_charsetd_needs_command" -f -a "convert" -d 'Convert files, trees or standard input'
complete -c charsetd -n "__fish_charsetd_needs_command" -f -a "detect" -d 'Name the encoding of files, with the rivals when in doubt'
complete -c charsetd -n "__fish_charsetd_needs_command" -f -a "verify" -d 'Prove that an output, made by any tool, is faithful to its source'
complete -c charsetd -n "__fish_charsetd_needs_command" -f -a "check" -d 'Validate the config and the folders\' permissions'
complete -c charsetd -n "__fish_charsetd_needs_command" -f -a "status" -d 'Show how each hot folder is doing'
complete -c charsetd -n "__fish_charsetd_needs_command" -f -a "held" -d 'List held files, with their reasons and readings'
complete -c charsetd -n "__fish_charsetd_needs_command" -f -a "release" -d 'Send held files through again'
complete -c charsetd -n "__fish_charsetd_needs_command" -f -a "encodings" -d 'List encodings and their labels'
complete -c charsetd -n "__fish_charsetd_needs_command" -f -a "help" -d 'Print this message or the help of the given subcommand(s)'
complete -c charsetd -n "__fish_charsetd_using_subcommand run" -l config -d 'Serve every folder of this config file' -r -F
complete -c charsetd -n "__fish_charsetd_using_subcommand run" -s f -l from -d 'The source encoding [default: auto]' -r
complete -c charsetd -n "__fish_charsetd_using_subcommand run" -s t -l to -d 'The target encoding [default: utf-8]' -r
complete -c charsetd -n "__fish_charsetd_using_subcommand run" -l candidates -d 'Narrow detection to these encodings [default: none]' -r
complete -c charsetd -n "__fish_charsetd_using_subcommand run" -l language -d 'Narrow detection to these languages, given as codes like de or zh [default: none]' -r
complete -c charsetd -n "__fish_charsetd_using_subcommand run" -l method -d 'How the encoding is found [default: best]' -r -f -a "best\t'Weigh all the evidence'
browser\t'Run the HTML standard\'s algorithm exactly, with no statistics'"
complete -c charsetd -n "__fish_charsetd_using_subcommand run" -l content-type -d 'The Content-Type header that came with the file [default: none]' -r
complete -c charsetd -n "__fish_charsetd_using_subcommand run" -l parent-encoding -d 'The encoding of the document that holds this one [default: none]' -r
complete -c charsetd -n "__fish_charsetd_using_subcommand run" -l cached-encoding -d 'The encoding that this file had last time [default: none]' -r
complete -c charsetd -n "__fish_charsetd_using_subcommand run" -l default-encoding -d 'The encoding to prefer when nothing else speaks [default: none]' -r
complete -c charsetd -n "__fish_charsetd_using_subcommand run" -l locale -d 'The sender\'s locale, like ja or zh-TW, for its usual encoding [default: none]' -r
complete -c charsetd -n "__fish_charsetd_using_subcommand run" -l prescan-depth -d 'How many bytes the HTML prescan reads [default: 1024]' -r
complete -c charsetd -n "__fish_charsetd_using_subcommand run" -l kind -d 'The kind of file: by default told by its extension, or else by how it starts [default: auto]' -r -f -a "text\t'Plain text, which declares nothing'
html\t'A web page'
xml\t'An XML document, XHTML and SVG included'
css\t'A style sheet'
code\t'A PHP, ASP or JSP page, or a JavaScript or Perl program'
po\t'A gettext catalogue'
python\t'A Python program'
mime\t'A MIME message, whose parts have encodings of their own'"
complete -c charsetd -n "__fish_charsetd_using_subcommand run" -l bom -d 'Whether UTF-8 output starts with a byte order mark; UTF-16 and UTF-32 always do [default: none]' -r -f -a "none\t'Never'
add\t'Always, as Excel needs for CSV'
keep\t'If the source had one'"
complete -c charsetd -n "__fish_charsetd_using_subcommand run" -l newlines -d 'The output\'s line ends [default: keep]' -r -f -a "keep\t'Those of the source'
lf\t'Unix line ends'
crlf\t'Windows line ends'"
complete -c charsetd -n "__fish_charsetd_using_subcommand run" -l references -d 'Whether numeric character references become text [default: keep]' -r -f -a "keep\t'Leave them as written'
decode\t'Turn those of non-ASCII characters into the characters'"
complete -c charsetd -n "__fish_charsetd_using_subcommand run" -l declarations -d 'Whether a file\'s statement of its own encoding is made to name the target [default: rewrite]' -r -f -a "rewrite\t'Rewrite it, and add one where a reader would need it'
keep\t'Leave it, even if it is now wrong'"
complete -c charsetd -n "__fish_charsetd_using_subcommand run" -l script -d 'The Chinese script of the output [default: keep]' -r -f -a "keep\t'Leave the script as it is'
simplified\t'Simplified characters, as in mainland China'
traditional\t'Traditional characters, in no region\'s particular forms'
taiwan\t'Traditional characters in Taiwan\'s forms'
hong-kong\t'Traditional characters in Hong Kong\'s forms'"
complete -c charsetd -n "__fish_charsetd_using_subcommand run" -l script-engine -d 'How Chinese script is converted [default: phrase]' -r -f -a "phrase\t'Convert by the longest phrase in the dictionary'
character\t'Convert each character by itself'"
complete -c charsetd -n "__fish_charsetd_using_subcommand run" -l vocabulary -d 'Also swap regional Chinese words' -r
complete -c charsetd -n "__fish_charsetd_using_subcommand run" -l script-dictionary -d 'Your own Chinese pairs, in OpenCC\'s text format; they win over the built-in ones [default: none]' -r
complete -c charsetd -n "__fish_charsetd_using_subcommand run" -l repair -d 'The kinds of damage to mend [default: none]' -r -f -a "mixed-lines\t'Read the UTF-8 lines of a legacy file as UTF-8'
double-encoded\t'Restore UTF-8 that was encoded twice'
padding\t'Drop NULs, and a Ctrl-Z before them, from the end'"
complete -c charsetd -n "__fish_charsetd_using_subcommand run" -l on-doubt -d 'What to do when detection is unsure [default: hold]' -r -f -a "hold\t'Hold the file for a person to decide'
best-guess\t'Deliver the likeliest reading, with a warning'"
complete -c charsetd -n "__fish_charsetd_using_subcommand run" -l on-invalid -d 'What to do with bytes that are invalid in the source encoding [default: hold]' -r -f -a "hold\t'Hold the file'
replace\t'Write U+FFFD, and mark the output lossy'"
complete -c charsetd -n "__fish_charsetd_using_subcommand run" -l on-missing -d 'What to try, in order, for a character that the target lacks, before holding the file [default: reference]' -r -f -a "substitute\t'An equivalent that the target has, such as 發 for 发 in Big5. Lossy'
reference\t'A numeric reference, in the text and attribute values of web pages and XML'
question-mark\t'A question mark. Lossy'"
complete -c charsetd -n "__fish_charsetd_using_subcommand run" -l on-binary -d 'What to do with a file that is not text [default: skip]' -r -f -a "skip\t'Deliver nothing'
copy\t'Deliver it as it is'"
complete -c charsetd -n "__fish_charsetd_using_subcommand run" -l checksum -d 'The checksum in reports [default: xxh128]' -r -f -a "xxh128\t'XXH3-128, as `xxhsum -H2` prints it. It shows accidents, not tampering'
sha256\t'SHA-256, as `sha256sum` prints it'"
complete -c charsetd -n "__fish_charsetd_using_subcommand run" -l max-size -d 'The size above which a file is held unread [default: 64GiB]' -r
complete -c charsetd -n "__fish_charsetd_using_subcommand run" -l include -d 'Take only the files that match one of these globs [default: none]' -r
complete -c charsetd -n "__fish_charsetd_using_subcommand run" -l exclude -d 'Leave the files that match one of these globs [default: none]' -r
complete -c charsetd -n "__fish_charsetd_using_subcommand run" -l ready -d 'What shows that a file is complete [default: settle]' -r -f -a "settle\t'It has stood still for the settle time'
rename\t'It has its final name: senders upload under an ignored one'
marker\t'NAME.done exists'"
complete -c charsetd -n "__fish_charsetd_using_subcommand run" -l settle -d 'How long a file must stand still: by default 2s, or 30s on a network or FUSE mount [default: auto]' -r
complete -c charsetd -n "__fish_charsetd_using_subcommand run" -l original -d 'What becomes of the original of a delivered file [default: archive]' -r -f -a "archive\t'Move it to the archive'
delete\t'Delete it'
keep\t'Leave it in the input, which may be read-only'"
complete -c charsetd -n "__fish_charsetd_using_subcommand run" -l on-conflict -d 'What to do when an output\'s name is taken by other bytes [default: rename]' -r -f -a "rename\t'Put a UTC timestamp before the new file\'s extension'
overwrite\t'Replace the earlier output'
hold\t'Hold the new file'"
complete -c charsetd -n "__fish_charsetd_using_subcommand run" -l tidy -d 'How long an empty subfolder of the input stays before it is removed [default: never]' -r
complete -c charsetd -n "__fish_charsetd_using_subcommand run" -l remember -d 'Use a name\'s last sure encoding as a hint for the next file of that name' -r
complete -c charsetd -n "__fish_charsetd_using_subcommand run" -l exec -d 'A program and its arguments, run with no shell after each file [default: none]' -r
complete -c charsetd -n "__fish_charsetd_using_subcommand run" -l exec-timeout -d 'How long that program may run [default: 60s]' -r
complete -c charsetd -n "__fish_charsetd_using_subcommand run" -l once -d 'Handle what is there now, then exit'
complete -c charsetd -n "__fish_charsetd_using_subcommand run" -l dry-run -d 'As --once, but change nothing and print what would happen'
complete -c charsetd -n "__fish_charsetd_using_subcommand run" -l json -d 'Print each report on standard output, as one line of JSON'
complete -c charsetd -n "__fish_charsetd_using_subcommand run" -s h -l help -d 'Print help (see more with \'--help\')'
complete -c charsetd -n "__fish_charsetd_using_subcommand convert" -s o -l output -d 'Write to this file, not to standard output' -r -F
complete -c charsetd -n "__fish_charsetd_using_subcommand convert" -l output-dir -d 'Write into this folder; the files of a tree keep their paths below its top' -r -F
complete -c charsetd -n "__fish_charsetd_using_subcommand convert" -l workers -d 'How many threads to use [default: one for each core]' -r
complete -c charsetd -n "__fish_charsetd_using_subcommand convert" -s f -l from -d 'The source encoding [default: auto]' -r
complete -c charsetd -n "__fish_charsetd_using_subcommand convert" -s t -l to -d 'The target encoding [default: utf-8]' -r
complete -c charsetd -n "__fish_charsetd_using_subcommand convert" -l candidates -d 'Narrow detection to these encodings [default: none]' -r
complete -c charsetd -n "__fish_charsetd_using_subcommand convert" -l language -d 'Narrow detection to these languages, given as codes like de or zh [default: none]' -r
complete -c charsetd -n "__fish_charsetd_using_subcommand convert" -l method -d 'How the encoding is found [default: best]' -r -f -a "best\t'Weigh all the evidence'
browser\t'Run the HTML standard\'s algorithm exactly, with no statistics'"
complete -c charsetd -n "__fish_charsetd_using_subcommand convert" -l content-type -d 'The Content-Type header that came with the file [default: none]' -r
complete -c charsetd -n "__fish_charsetd_using_subcommand convert" -l parent-encoding -d 'The encoding of the document that holds this one [default: none]' -r
complete -c charsetd -n "__fish_charsetd_using_subcommand convert" -l cached-encoding -d 'The encoding that this file had last time [default: none]' -r
complete -c charsetd -n "__fish_charsetd_using_subcommand convert" -l default-encoding -d 'The encoding to prefer when nothing else speaks [default: none]' -r
complete -c charsetd -n "__fish_charsetd_using_subcommand convert" -l locale -d 'The sender\'s locale, like ja or zh-TW, for its usual encoding [default: none]' -r
complete -c charsetd -n "__fish_charsetd_using_subcommand convert" -l prescan-depth -d 'How many bytes the HTML prescan reads [default: 1024]' -r
complete -c charsetd -n "__fish_charsetd_using_subcommand convert" -l kind -d 'The kind of file: by default told by its extension, or else by how it starts [default: auto]' -r -f -a "text\t'Plain text, which declares nothing'
html\t'A web page'
xml\t'An XML document, XHTML and SVG included'
css\t'A style sheet'
code\t'A PHP, ASP or JSP page, or a JavaScript or Perl program'
po\t'A gettext catalogue'
python\t'A Python program'
mime\t'A MIME message, whose parts have encodings of their own'"
complete -c charsetd -n "__fish_charsetd_using_subcommand convert" -l bom -d 'Whether UTF-8 output starts with a byte order mark; UTF-16 and UTF-32 always do [default: none]' -r -f -a "none\t'Never'
add\t'Always, as Excel needs for CSV'
keep\t'If the source had one'"
complete -c charsetd -n "__fish_charsetd_using_subcommand convert" -l newlines -d 'The output\'s line ends [default: keep]' -r -f -a "keep\t'Those of the source'
lf\t'Unix line ends'
crlf\t'Windows line ends'"
complete -c charsetd -n "__fish_charsetd_using_subcommand convert" -l references -d 'Whether numeric character references become text [default: keep]' -r -f -a "keep\t'Leave them as written'
decode\t'Turn those of non-ASCII characters into the characters'"
complete -c charsetd -n "__fish_charsetd_using_subcommand convert" -l declarations -d 'Whether a file\'s statement of its own encoding is made to name the target [default: rewrite]' -r -f -a "rewrite\t'Rewrite it, and add one where a reader would need it'
keep\t'Leave it, even if it is now wrong'"
complete -c charsetd -n "__fish_charsetd_using_subcommand convert" -l script -d 'The Chinese script of the output [default: keep]' -r -f -a "keep\t'Leave the script as it is'
simplified\t'Simplified characters, as in mainland China'
traditional\t'Traditional characters, in no region\'s particular forms'
taiwan\t'Traditional characters in Taiwan\'s forms'
hong-kong\t'Traditional characters in Hong Kong\'s forms'"
complete -c charsetd -n "__fish_charsetd_using_subcommand convert" -l script-engine -d 'How Chinese script is converted [default: phrase]' -r -f -a "phrase\t'Convert by the longest phrase in the dictionary'
character\t'Convert each character by itself'"
complete -c charsetd -n "__fish_charsetd_using_subcommand convert" -l vocabulary -d 'Also swap regional Chinese words' -r
complete -c charsetd -n "__fish_charsetd_using_subcommand convert" -l script-dictionary -d 'Your own Chinese pairs, in OpenCC\'s text format; they win over the built-in ones [default: none]' -r
complete -c charsetd -n "__fish_charsetd_using_subcommand convert" -l repair -d 'The kinds of damage to mend [default: none]' -r -f -a "mixed-lines\t'Read the UTF-8 lines of a legacy file as UTF-8'
double-encoded\t'Restore UTF-8 that was encoded twice'
padding\t'Drop NULs, and a Ctrl-Z before them, from the end'"
complete -c charsetd -n "__fish_charsetd_using_subcommand convert" -l on-doubt -d 'What to do when detection is unsure [default: hold]' -r -f -a "hold\t'Hold the file for a person to decide'
best-guess\t'Deliver the likeliest reading, with a warning'"
complete -c charsetd -n "__fish_charsetd_using_subcommand convert" -l on-invalid -d 'What to do with bytes that are invalid in the source encoding [default: hold]' -r -f -a "hold\t'Hold the file'
replace\t'Write U+FFFD, and mark the output lossy'"
complete -c charsetd -n "__fish_charsetd_using_subcommand convert" -l on-missing -d 'What to try, in order, for a character that the target lacks, before holding the file [default: reference]' -r -f -a "substitute\t'An equivalent that the target has, such as 發 for 发 in Big5. Lossy'
reference\t'A numeric reference, in the text and attribute values of web pages and XML'
question-mark\t'A question mark. Lossy'"
complete -c charsetd -n "__fish_charsetd_using_subcommand convert" -l on-binary -d 'What to do with a file that is not text [default: skip]' -r -f -a "skip\t'Deliver nothing'
copy\t'Deliver it as it is'"
complete -c charsetd -n "__fish_charsetd_using_subcommand convert" -l checksum -d 'The checksum in reports [default: xxh128]' -r -f -a "xxh128\t'XXH3-128, as `xxhsum -H2` prints it. It shows accidents, not tampering'
sha256\t'SHA-256, as `sha256sum` prints it'"
complete -c charsetd -n "__fish_charsetd_using_subcommand convert" -l max-size -d 'The size above which a file is held unread [default: 64GiB]' -r
complete -c charsetd -n "__fish_charsetd_using_subcommand convert" -l in-place -d 'Replace each file, and keep its original as NAME.orig'
complete -c charsetd -n "__fish_charsetd_using_subcommand convert" -l no-backup -d 'With --in-place, keep no original'
complete -c charsetd -n "__fish_charsetd_using_subcommand convert" -l json -d 'Print each file\'s report as a line of JSON'
complete -c charsetd -n "__fish_charsetd_using_subcommand convert" -s q -l quiet -d 'Say nothing of files that were delivered with no loss or warning'
complete -c charsetd -n "__fish_charsetd_using_subcommand convert" -s h -l help -d 'Print help (see more with \'--help\')'
complete -c charsetd -n "__fish_charsetd_using_subcommand detect" -l workers -d 'How many threads to use [default: one for each core]' -r
complete -c charsetd -n "__fish_charsetd_using_subcommand detect" -s f -l from -d 'The source encoding [default: auto]' -r
complete -c charsetd -n "__fish_charsetd_using_subcommand detect" -s t -l to -d 'The target encoding [default: utf-8]' -r
complete -c charsetd -n "__fish_charsetd_using_subcommand detect" -l candidates -d 'Narrow detection to these encodings [default: none]' -r
complete -c charsetd -n "__fish_charsetd_using_subcommand detect" -l language -d 'Narrow detection to these languages, given as codes like de or zh [default: none]' -r
complete -c charsetd -n "__fish_charsetd_using_subcommand detect" -l method -d 'How the encoding is found [default: best]' -r -f -a "best\t'Weigh all the evidence'
browser\t'Run the HTML standard\'s algorithm exactly, with no statistics'"
complete -c charsetd -n "__fish_charsetd_using_subcommand detect" -l content-type -d 'The Content-Type header that came with the file [default: none]' -r
complete -c charsetd -n "__fish_charsetd_using_subcommand detect" -l parent-encoding -d 'The encoding of the document that holds this one [default: none]' -r
complete -c charsetd -n "__fish_charsetd_using_subcommand detect" -l cached-encoding -d 'The encoding that this file had last time [default: none]' -r
complete -c charsetd -n "__fish_charsetd_using_subcommand detect" -l default-encoding -d 'The encoding to prefer when nothing else speaks [default: none]' -r
complete -c charsetd -n "__fish_charsetd_using_subcommand detect" -l locale -d 'The sender\'s locale, like ja or zh-TW, for its usual encoding [default: none]' -r
complete -c charsetd -n "__fish_charsetd_using_subcommand detect" -l prescan-depth -d 'How many bytes the HTML prescan reads [default: 1024]' -r
complete -c charsetd -n "__fish_charsetd_using_subcommand detect" -l kind -d 'The kind of file: by default told by its extension, or else by how it starts [default: auto]' -r -f -a "text\t'Plain text, which declares nothing'
html\t'A web page'
xml\t'An XML document, XHTML and SVG included'
css\t'A style sheet'
code\t'A PHP, ASP or JSP page, or a JavaScript or Perl program'
po\t'A gettext catalogue'
python\t'A Python program'
mime\t'A MIME message, whose parts have encodings of their own'"
complete -c charsetd -n "__fish_charsetd_using_subcommand detect" -l bom -d 'Whether UTF-8 output starts with a byte order mark; UTF-16 and UTF-32 always do [default: none]' -r -f -a "none\t'Never'
add\t'Always, as Excel needs for CSV'
keep\t'If the source had one'"
complete -c charsetd -n "__fish_charsetd_using_subcommand detect" -l newlines -d 'The output\'s line ends [default: keep]' -r -f -a "keep\t'Those of the source'
lf\t'Unix line ends'
crlf\t'Windows line ends'"
complete -c charsetd -n "__fish_charsetd_using_subcommand detect" -l references -d 'Whether numeric character references become text [default: keep]' -r -f -a "keep\t'Leave them as written'
decode\t'Turn those of non-ASCII characters into the characters'"
complete -c charsetd -n "__fish_charsetd_using_subcommand detect" -l declarations -d 'Whether a file\'s statement of its own encoding is made to name the target [default: rewrite]' -r -f -a "rewrite\t'Rewrite it, and add one where a reader would need it'
keep\t'Leave it, even if it is now wrong'"
complete -c charsetd -n "__fish_charsetd_using_subcommand detect" -l script -d 'The Chinese script of the output [default: keep]' -r -f -a "keep\t'Leave the script as it is'
simplified\t'Simplified characters, as in mainland China'
traditional\t'Traditional characters, in no region\'s particular forms'
taiwan\t'Traditional characters in Taiwan\'s forms'
hong-kong\t'Traditional characters in Hong Kong\'s forms'"
complete -c charsetd -n "__fish_charsetd_using_subcommand detect" -l script-engine -d 'How Chinese script is converted [default: phrase]' -r -f -a "phrase\t'Convert by the longest phrase in the dictionary'
character\t'Convert each character by itself'"
complete -c charsetd -n "__fish_charsetd_using_subcommand detect" -l vocabulary -d 'Also swap regional Chinese words' -r
complete -c charsetd -n "__fish_charsetd_using_subcommand detect" -l script-dictionary -d 'Your own Chinese pairs, in OpenCC\'s text format; they win over the built-in ones [default: none]' -r
complete -c charsetd -n "__fish_charsetd_using_subcommand detect" -l repair -d 'The kinds of damage to mend [default: none]' -r -f -a "mixed-lines\t'Read the UTF-8 lines of a legacy file as UTF-8'
double-encoded\t'Restore UTF-8 that was encoded twice'
padding\t'Drop NULs, and a Ctrl-Z before them, from the end'"
complete -c charsetd -n "__fish_charsetd_using_subcommand detect" -l on-doubt -d 'What to do when detection is unsure [default: hold]' -r -f -a "hold\t'Hold the file for a person to decide'
best-guess\t'Deliver the likeliest reading, with a warning'"
complete -c charsetd -n "__fish_charsetd_using_subcommand detect" -l on-invalid -d 'What to do with bytes that are invalid in the source encoding [default: hold]' -r -f -a "hold\t'Hold the file'
replace\t'Write U+FFFD, and mark the output lossy'"
complete -c charsetd -n "__fish_charsetd_using_subcommand detect" -l on-missing -d 'What to try, in order, for a character that the target lacks, before holding the file [default: reference]' -r -f -a "substitute\t'An equivalent that the target has, such as 發 for 发 in Big5. Lossy'
reference\t'A numeric reference, in the text and attribute values of web pages and XML'
question-mark\t'A question mark. Lossy'"
complete -c charsetd -n "__fish_charsetd_using_subcommand detect" -l on-binary -d 'What to do with a file that is not text [default: skip]' -r -f -a "skip\t'Deliver nothing'
copy\t'Deliver it as it is'"
complete -c charsetd -n "__fish_charsetd_using_subcommand detect" -l checksum -d 'The checksum in reports [default: xxh128]' -r -f -a "xxh128\t'XXH3-128, as `xxhsum -H2` prints it. It shows accidents, not tampering'
sha256\t'SHA-256, as `sha256sum` prints it'"
complete -c charsetd -n "__fish_charsetd_using_subcommand detect" -l max-size -d 'The size above which a file is held unread [default: 64GiB]' -r
complete -c charsetd -n "__fish_charsetd_using_subcommand detect" -l json -d 'Print a line of JSON for each file'
complete -c charsetd -n "__fish_charsetd_using_subcommand detect" -s h -l help -d 'Print help (see more with \'--help\')'
complete -c charsetd -n "__fish_charsetd_using_subcommand verify" -l report -d 'Recheck the job of this report, with the files and settings that it records' -r -F
complete -c charsetd -n "__fish_charsetd_using_subcommand verify" -s f -l from -d 'The source encoding [default: auto]' -r
complete -c charsetd -n "__fish_charsetd_using_subcommand verify" -s t -l to -d 'The target encoding [default: utf-8]' -r
complete -c charsetd -n "__fish_charsetd_using_subcommand verify" -l candidates -d 'Narrow detection to these encodings [default: none]' -r
complete -c charsetd -n "__fish_charsetd_using_subcommand verify" -l language -d 'Narrow detection to these languages, given as codes like de or zh [default: none]' -r
complete -c charsetd -n "__fish_charsetd_using_subcommand verify" -l method -d 'How the encoding is found [default: best]' -r -f -a "best\t'Weigh all the evidence'
browser\t'Run the HTML standard\'s algorithm exactly, with no statistics'"
complete -c charsetd -n "__fish_charsetd_using_subcommand verify" -l content-type -d 'The Content-Type header that came with the file [default: none]' -r
complete -c charsetd -n "__fish_charsetd_using_subcommand verify" -l parent-encoding -d 'The encoding of the document that holds this one [default: none]' -r
complete -c charsetd -n "__fish_charsetd_using_subcommand verify" -l cached-encoding -d 'The encoding that this file had last time [default: none]' -r
complete -c charsetd -n "__fish_charsetd_using_subcommand verify" -l default-encoding -d 'The encoding to prefer when nothing else speaks [default: none]' -r
complete -c charsetd -n "__fish_charsetd_using_subcommand verify" -l locale -d 'The sender\'s locale, like ja or zh-TW, for its usual encoding [default: none]' -r
complete -c charsetd -n "__fish_charsetd_using_subcommand verify" -l prescan-depth -d 'How many bytes the HTML prescan reads [default: 1024]' -r
complete -c charsetd -n "__fish_charsetd_using_subcommand verify" -l kind -d 'The kind of file: by default told by its extension, or else by how it starts [default: auto]' -r -f -a "text\t'Plain text, which declares nothing'
html\t'A web page'
xml\t'An XML document, XHTML and SVG included'
css\t'A style sheet'
code\t'A PHP, ASP or JSP page, or a JavaScript or Perl program'
po\t'A gettext catalogue'
python\t'A Python program'
mime\t'A MIME message, whose parts have encodings of their own'"
complete -c charsetd -n "__fish_charsetd_using_subcommand verify" -l bom -d 'Whether UTF-8 output starts with a byte order mark; UTF-16 and UTF-32 always do [default: none]' -r -f -a "none\t'Never'
add\t'Always, as Excel needs for CSV'
keep\t'If the source had one'"
complete -c charsetd -n "__fish_charsetd_using_subcommand verify" -l newlines -d 'The output\'s line ends [default: keep]' -r -f -a "keep\t'Those of the source'
lf\t'Unix line ends'
crlf\t'Windows line ends'"
complete -c charsetd -n "__fish_charsetd_using_subcommand verify" -l references -d 'Whether numeric character references become text [default: keep]' -r -f -a "keep\t'Leave them as written'
decode\t'Turn those of non-ASCII characters into the characters'"
complete -c charsetd -n "__fish_charsetd_using_subcommand verify" -l declarations -d 'Whether a file\'s statement of its own encoding is made to name the target [default: rewrite]' -r -f -a "rewrite\t'Rewrite it, and add one where a reader would need it'
keep\t'Leave it, even if it is now wrong'"
complete -c charsetd -n "__fish_charsetd_using_subcommand verify" -l script -d 'The Chinese script of the output [default: keep]' -r -f -a "keep\t'Leave the script as it is'
simplified\t'Simplified characters, as in mainland China'
traditional\t'Traditional characters, in no region\'s particular forms'
taiwan\t'Traditional characters in Taiwan\'s forms'
hong-kong\t'Traditional characters in Hong Kong\'s forms'"
complete -c charsetd -n "__fish_charsetd_using_subcommand verify" -l script-engine -d 'How Chinese script is converted [default: phrase]' -r -f -a "phrase\t'Convert by the longest phrase in the dictionary'
character\t'Convert each character by itself'"
complete -c charsetd -n "__fish_charsetd_using_subcommand verify" -l vocabulary -d 'Also swap regional Chinese words' -r
complete -c charsetd -n "__fish_charsetd_using_subcommand verify" -l script-dictionary -d 'Your own Chinese pairs, in OpenCC\'s text format; they win over the built-in ones [default: none]' -r
complete -c charsetd -n "__fish_charsetd_using_subcommand verify" -l repair -d 'The kinds of damage to mend [default: none]' -r -f -a "mixed-lines\t'Read the UTF-8 lines of a legacy file as UTF-8'
double-encoded\t'Restore UTF-8 that was encoded twice'
padding\t'Drop NULs, and a Ctrl-Z before them, from the end'"
complete -c charsetd -n "__fish_charsetd_using_subcommand verify" -l on-doubt -d 'What to do when detection is unsure [default: hold]' -r -f -a "hold\t'Hold the file for a person to decide'
best-guess\t'Deliver the likeliest reading, with a warning'"
complete -c charsetd -n "__fish_charsetd_using_subcommand verify" -l on-invalid -d 'What to do with bytes that are invalid in the source encoding [default: hold]' -r -f -a "hold\t'Hold the file'
replace\t'Write U+FFFD, and mark the output lossy'"
complete -c charsetd -n "__fish_charsetd_using_subcommand verify" -l on-missing -d 'What to try, in order, for a character that the target lacks, before holding the file [default: reference]' -r -f -a "substitute\t'An equivalent that the target has, such as 發 for 发 in Big5. Lossy'
reference\t'A numeric reference, in the text and attribute values of web pages and XML'
question-mark\t'A question mark. Lossy'"
complete -c charsetd -n "__fish_charsetd_using_subcommand verify" -l on-binary -d 'What to do with a file that is not text [default: skip]' -r -f -a "skip\t'Deliver nothing'
copy\t'Deliver it as it is'"
complete -c charsetd -n "__fish_charsetd_using_subcommand verify" -l checksum -d 'The checksum in reports [default: xxh128]' -r -f -a "xxh128\t'XXH3-128, as `xxhsum -H2` prints it. It shows accidents, not tampering'
sha256\t'SHA-256, as `sha256sum` prints it'"
complete -c charsetd -n "__fish_charsetd_using_subcommand verify" -l max-size -d 'The size above which a file is held unread [default: 64GiB]' -r
complete -c charsetd -n "__fish_charsetd_using_subcommand verify" -l json -d 'Print the result as a report, in one line of JSON'
complete -c charsetd -n "__fish_charsetd_using_subcommand verify" -s h -l help -d 'Print help (see more with \'--help\')'
complete -c charsetd -n "__fish_charsetd_using_subcommand check" -l config -d 'The config that names the hot folders' -r -F
complete -c charsetd -n "__fish_charsetd_using_subcommand check" -l root -d 'One hot folder with no config, as `charsetd run DIR` serves it' -r -F
complete -c charsetd -n "__fish_charsetd_using_subcommand check" -l create -d 'Make the folders that are missing'
complete -c charsetd -n "__fish_charsetd_using_subcommand check" -l config-only -d 'Judge the config alone, and print nothing if it is sound'
complete -c charsetd -n "__fish_charsetd_using_subcommand check" -l drop-in -d 'Print only the systemd drop-in that the config needs'
complete -c charsetd -n "__fish_charsetd_using_subcommand check" -l json -d 'Print the findings as one JSON object'
complete -c charsetd -n "__fish_charsetd_using_subcommand check" -s h -l help -d 'Print help'
complete -c charsetd -n "__fish_charsetd_using_subcommand status" -l config -d 'The config that names the hot folders' -r -F
complete -c charsetd -n "__fish_charsetd_using_subcommand status" -l root -d 'One hot folder with no config, as `charsetd run DIR` serves it' -r -F
complete -c charsetd -n "__fish_charsetd_using_subcommand status" -l json -d 'Print one JSON object for each folder'
complete -c charsetd -n "__fish_charsetd_using_subcommand status" -s h -l help -d 'Print help'
complete -c charsetd -n "__fish_charsetd_using_subcommand held" -l config -d 'The config that names the hot folders' -r -F
complete -c charsetd -n "__fish_charsetd_using_subcommand held" -l root -d 'One hot folder with no config, as `charsetd run DIR` serves it' -r -F
complete -c charsetd -n "__fish_charsetd_using_subcommand held" -l json -d 'Print one JSON object for each held file'
complete -c charsetd -n "__fish_charsetd_using_subcommand held" -s h -l help -d 'Print help'
complete -c charsetd -n "__fish_charsetd_using_subcommand release" -s f -l from -d 'Read them as this encoding; without it, they are tried again under the present config' -r
complete -c charsetd -n "__fish_charsetd_using_subcommand release" -l config -d 'The config that names the hot folders' -r -F
complete -c charsetd -n "__fish_charsetd_using_subcommand release" -l root -d 'One hot folder with no config, as `charsetd run DIR` serves it' -r -F
complete -c charsetd -n "__fish_charsetd_using_subcommand release" -l all -d 'Release every held file'
complete -c charsetd -n "__fish_charsetd_using_subcommand release" -l json -d 'Print one JSON object for each released file'
complete -c charsetd -n "__fish_charsetd_using_subcommand release" -s h -l help -d 'Print help'
complete -c charsetd -n "__fish_charsetd_using_subcommand encodings" -l json -d 'Print one JSON object a line'
complete -c charsetd -n "__fish_charsetd_using_subcommand encodings" -s h -l help -d 'Print help'
complete -c charsetd -n "__fish_charsetd_using_subcommand help; and not __fish_seen_subcommand_from run convert detect verify check status held release encodings help" -f -a "run" -d 'Serve hot folders'
complete -c charsetd -n "__fish_charsetd_using_subcommand help; and not __fish_seen_subcommand_from run convert detect verify check status held release encodings help" -f -a "convert" -d 'Convert files, trees or standard input'
complete -c charsetd -n "__fish_charsetd_using_subcommand help; and not __fish_seen_subcommand_from run convert detect verify check status held release encodings help" -f -a "detect" -d 'Name the encoding of files, with the rivals when in doubt'
complete -c charsetd -n "__fish_charsetd_using_subcommand help; and not __fish_seen_subcommand_from run convert detect verify check status held release encodings help" -f -a "verify" -d 'Prove that an output, made by any tool, is faithful to its source'
complete -c charsetd -n "__fish_charsetd_using_subcommand help; and not __fish_seen_subcommand_from run convert detect verify check status held release encodings help" -f -a "check" -d 'Validate the config and the folders\' permissions'
complete -c charsetd -n "__fish_charsetd_using_subcommand help; and not __fish_seen_subcommand_from run convert detect verify check status held release encodings help" -f -a "status" -d 'Show how each hot folder is doing'
complete -c charsetd -n "__fish_charsetd_using_subcommand help; and not __fish_seen_subcommand_from run convert detect verify check status held release encodings help" -f -a "held" -d 'List held files, with their reasons and readings'
complete -c charsetd -n "__fish_charsetd_using_subcommand help; and not __fish_seen_subcommand_from run convert detect verify check status held release encodings help" -f -a "release" -d 'Send held files through again'
complete -c charsetd -n "__fish_charsetd_using_subcommand help; and not __fish_seen_subcommand_from run convert detect verify check status held release encodings help" -f -a "encodings" -d 'List encodings and their labels'
complete -c charsetd -n "__fish_charsetd_using_subcommand help; and not __fish_seen_subcommand_from run convert detect verify check status held release encodings help" -f -a "help" -d 'Print this message or the help of the given subcommand(s)'
