//! Why the generator makes no puzzle, and what to try instead.

use super::Message;

catalogue! {
    with_advice(failure: Message, advice: Message) { "{failure}; {advice}", "{failure} ; {advice}" }
    try_fewer_rows() { "try fewer rows", "essayez moins de rangées" }
}
