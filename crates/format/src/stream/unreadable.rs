//! Recognising files that hold no problem in any format that we read, so that each gets one short
//! refusal rather than one for every few lines.

use crate::messages::{Message, input};

/// Gives the words for a kind of file.
type FileKind = fn() -> Message;

/// The bytes that start a kind of binary file. A first byte that is not ASCII is left out, because
/// a browser replaces it when it decodes the file.
const SIGNATURES: [(&[u8], FileKind); 6] = [
    (b"PNG", input::a_picture),
    (b"GIF87a", input::a_picture),
    (b"GIF89a", input::a_picture),
    (b"%PDF-", input::a_document),
    (b"{\\rtf", input::a_document),
    (b"PK\x03\x04", input::an_archive),
];

/// Words in the first bytes of a photograph, whose signature is not text.
const PHOTO_MARKS: [&[u8]; 4] = [b"JFIF", b"Exif", b"WEBP", b"ftyp"];

/// A line of text may have a stray control character or two, but not this many.
const MIN_CONTROL_BYTES: usize = 3;
const ESCAPE: u8 = 0x1b;

/// What kind of binary file a line seems to belong to. No problem may have come before the line.
pub fn binary_file(text: &[u8], is_first_line: bool) -> Option<Message> {
    let start = &text[..text.len().min(1024)];
    let undecoded = start.iter().take_while(|byte| !byte.is_ascii()).count();
    let has_signature = |signature: &[u8]| match signature {
        b"PNG" => undecoded > 0 && start[undecoded..] == *signature,
        _ => start.starts_with(signature),
    };
    if is_first_line
        && let Some((_, kind)) = SIGNATURES.iter().find(|(signature, _)| has_signature(signature))
    {
        return Some(kind());
    }
    let controls = start.iter().filter(|&&byte| byte.is_ascii_control() && byte != ESCAPE).count();
    let is_photo = || PHOTO_MARKS.iter().any(|mark| memchr::memmem::find(start, mark).is_some());
    // A line that is mostly digits and spaces is a damaged line of a problem.
    let plain = start.iter().filter(|byte| b" ^/_\\-0123456789".contains(byte)).count();
    (controls >= MIN_CONTROL_BYTES && 2 * plain <= start.len())
        .then(|| if is_photo() { input::a_picture() } else { input::a_binary_file() })
}

/// What kind of text file starts with this line, if it is a kind that we do not read. The line may
/// also be a mere title, so the caller waits to see whether a problem follows.
pub fn private_format(text: &[u8]) -> Option<Message> {
    let is_section =
        |name: &[u8]| name.first().is_some_and(u8::is_ascii_alphabetic) && !name.contains(&b',');
    match text.trim_ascii() {
        text if text.starts_with(b"<svg") => Some(input::a_picture()),
        [b'<', b'?' | b'!' | b'a'..=b'z' | b'A'..=b'Z', ..] => Some(input::a_markup_file()),
        // A spreadsheet may have added empty cells after the name of the section.
        [b'[', rest @ ..] | [b'"', b'[', rest @ ..] => {
            let name = &rest[..memchr::memchr(b']', rest)?];
            (is_section(name) && !name.contains(&b' ')).then(input::a_file_of_sections)
        }
        _ => None,
    }
}
