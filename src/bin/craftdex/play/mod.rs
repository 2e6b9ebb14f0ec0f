//! `craftdex play`: the terminal, its signals and the clock. The rest of this folder touches none
//! of them.

mod actions;
mod app;
mod crafting;
mod draw;
mod fit;
mod game;
mod keys;
mod menu;
mod names;
mod panes;
mod recipes;
#[cfg(test)]
mod tests;

use std::io::{self, IsTerminal};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::time::{Duration, Instant};

use anyhow::{Context, ensure};
use ratatui::DefaultTerminal;
use ratatui::crossterm::event::{self, Event};

use self::app::App;
use self::game::Session;
use crate::outcome::Outcome;
use crate::{args, books};

/// How often the screen is drawn while something is under way.
const FRAME: Duration = Duration::from_millis(100);

/// `None` asks to quit.
type Keypress = Option<Event>;

pub fn run(args: &args::Play) -> anyhow::Result<Outcome> {
    let book = books::open(&args.book, &args.options)?.into_book();
    let game = match &args.save {
        Some(path) => Session::resume(&book, path)
            .with_context(|| format!("{} cannot be used, and was left as it is", path.display()))?,
        None => Session::start(&book)?,
    };
    ensure!(io::stdin().is_terminal() && io::stdout().is_terminal(), "play needs a terminal");
    let mut app = App::new(game)?;
    let (sender, inputs) = mpsc::channel();
    quit_on_signals(sender.clone())?;
    // This also restores the terminal on a panic.
    let played = ratatui::try_init().and_then(|mut terminal| {
        std::thread::spawn(move || while sender.send(event::read().ok()).is_ok() {});
        let played = play(&mut terminal, &mut app, &inputs);
        // Dropping it would print an error, and so panic, if the terminal has hung up.
        let _ = terminal.show_cursor();
        std::mem::forget(terminal);
        played
    });
    let saved = args.save.as_ref().map(|path| {
        app.game.save(path).with_context(|| format!("{} cannot be written", path.display()))
    });
    let restored = ratatui::try_restore();
    saved.transpose()?;
    Ok(played.and(restored).map(|()| Outcome::Success)?)
}

fn play(
    terminal: &mut DefaultTerminal,
    app: &mut App,
    inputs: &Receiver<Keypress>,
) -> io::Result<()> {
    let mut last = Instant::now();
    while !app.quit {
        terminal.draw(|frame| draw::draw(frame, app))?;
        let first = if app.is_busy() {
            inputs.recv_timeout(FRAME)
        } else {
            inputs.recv().map_err(RecvTimeoutError::from)
        };
        app.pass(std::mem::replace(&mut last, Instant::now()).elapsed());
        for input in first.into_iter().chain(inputs.try_iter()) {
            match input {
                Some(Event::Key(key)) if !key.is_release() => keys::press(app, key),
                Some(_) => {}
                None => app.quit = true,
            }
            if app.quit {
                break;
            }
        }
    }
    Ok(())
}

#[cfg(unix)]
fn quit_on_signals(sender: Sender<Keypress>) -> io::Result<()> {
    use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM};
    let mut signals = signal_hook::iterator::Signals::new([SIGHUP, SIGINT, SIGQUIT, SIGTERM])?;
    std::thread::spawn(move || signals.forever().try_for_each(|_| sender.send(None)));
    Ok(())
}

#[cfg(not(unix))]
fn quit_on_signals(_: Sender<Keypress>) -> io::Result<()> {
    Ok(())
}
