"""Call graphs, inline trees and profile contexts as drawings, DOT and text."""
